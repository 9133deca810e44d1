package dev.pando.query.internal.group;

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
import java.util.Arrays;
import java.util.List;

/** Numbers keys whose columns fit 64 bits together. Floats count by their bits, as in ClickHouse. */
final class PackedNumbering implements Numbering {
    private final int[] widths;
    private final LongNumbers table;

    PackedNumbering(List<DataType> types) {
        widths = types.stream().mapToInt(PackedNumbering::width).toArray();
        table = new LongNumbers(Arrays.stream(widths).sum());
    }

    static boolean fits(List<DataType> types) {
        return types.stream().mapToInt(PackedNumbering::width).sum() <= Long.SIZE;
    }

    /** Returns the bits that tell a type's values apart, or more than 64. */
    private static int width(DataType type) {
        if (type instanceof IntegerType integer) {
            return integer.bits();
        }
        if (type instanceof EnumType enumType) {
            return enumType.bits();
        }
        if (type instanceof DateType || type instanceof DateTimeType || type == IpType.IPV4) {
            return type == DateType.DATE ? 16 : 32;
        }
        boolean isWord = type.representation() == Representation.LONG || type.representation() == Representation.DOUBLE;
        return isWord ? Long.SIZE : Long.SIZE + 1;
    }

    @Override
    public void number(List<Column> columns, int rows, int[] numbers, boolean mayAdd) {
        table.number(columns.size() == 1 ? bits(columns.get(0)) : pack(columns, rows), rows, numbers, mayAdd);
    }

    @Override
    public int size() {
        return table.size();
    }

    private long[] pack(List<Column> columns, int rows) {
        long[] packed = new long[rows];
        for (int i = 0; i < widths.length; i++) {
            long[] values = bits(columns.get(i));
            int width = widths[i];
            long mask = (1L << width) - 1;
            for (int row = 0; row < rows; row++) {
                packed[row] = packed[row] << width | (values[row] & mask);
            }
        }
        return packed;
    }

    private static long[] bits(Column column) {
        Column flat = column.flat();
        if (flat instanceof LongColumn longs) {
            return longs.values();
        }
        double[] values = ((DoubleColumn) flat).values();
        long[] bits = new long[column.size()];
        for (int row = 0; row < bits.length; row++) {
            bits[row] = Double.doubleToLongBits(values[row]);
        }
        return bits;
    }
}
