package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.Representation;
import java.util.ArrayList;
import java.util.List;

/** Keys whose columns fit 64 bits together, each held as one long. */
final class PackedKeys implements KeyTable {
    private final List<DataType> types;
    private final LongNumbers table = new LongNumbers();

    PackedKeys(List<DataType> types) {
        this.types = types;
    }

    static boolean fits(List<DataType> types) {
        boolean allAreWords = types.stream()
                .map(DataType::representation)
                .allMatch(held -> held == Representation.LONG || held == Representation.DOUBLE);
        return allAreWords
                && types.stream().mapToInt(type -> range(type).bits()).sum() <= Long.SIZE;
    }

    /** Returns an integer type that has all the values of a type. */
    private static IntegerType range(DataType type) {
        if (type instanceof IntegerType integer) {
            return integer;
        }
        if (type instanceof EnumType enumType) {
            return IntegerType.of(enumType.bits(), true);
        }
        if (type instanceof DateType) {
            return type == DateType.DATE ? IntegerType.UINT16 : IntegerType.INT32;
        }
        return type instanceof DateTimeType || type == IpType.IPV4 ? IntegerType.UINT32 : IntegerType.INT64;
    }

    @Override
    public void assign(Block keys, int[] numbers) {
        table.assign(pack(keys), keys.rowCount(), numbers);
    }

    @Override
    public void find(Block keys, int[] numbers) {
        table.find(pack(keys), keys.rowCount(), numbers);
    }

    @Override
    public void expect(int keys) {
        table.expect(keys);
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public long byteSize() {
        return table.byteSize();
    }

    @Override
    public Block keys(int from, int to) {
        long[] packed = table.keys(from, to);
        if (types.size() == 1) {
            return Block.of(column(types.get(0), packed));
        }
        List<Column> columns = new ArrayList<>();
        int shift = 0;
        for (DataType type : types) {
            columns.add(new LongColumn(type, unpack(packed, shift, range(type))));
            shift += range(type).bits();
        }
        return new Block(columns, packed.length);
    }

    private long[] pack(Block keys) {
        if (types.size() == 1) {
            return KeyHashes.bits(keys.column(0).flat());
        }
        long[] packed = new long[keys.rowCount()];
        int shift = 0;
        for (int i = 0; i < types.size(); i++) {
            int width = range(types.get(i)).bits();
            insert(KeyHashes.bits(keys.column(i).flat()), (1L << width) - 1, shift, packed);
            shift += width;
        }
        return packed;
    }

    private static void insert(long[] values, long mask, int shift, long[] packed) {
        for (int row = 0; row < packed.length; row++) {
            packed[row] |= (values[row] & mask) << shift;
        }
    }

    private static long[] unpack(long[] packed, int shift, IntegerType range) {
        long[] values = new long[packed.length];
        for (int row = 0; row < values.length; row++) {
            values[row] = range.wrap(packed[row] >>> shift);
        }
        return values;
    }

    private static Column column(DataType type, long[] bits) {
        if (type.representation() == Representation.LONG) {
            return new LongColumn(type, bits);
        }
        double[] values = new double[bits.length];
        for (int row = 0; row < values.length; row++) {
            values[row] = Double.longBitsToDouble(bits[row]);
        }
        return new DoubleColumn(type, values);
    }
}
