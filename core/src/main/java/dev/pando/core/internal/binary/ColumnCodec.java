package dev.pando.core.internal.binary;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.TupleType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The plain encoding of columns: uncompressed, and the same bytes for the same values whatever their form in memory.
 * It suits messages, small indexes and hashing; parts have encodings of their own.
 */
public final class ColumnCodec {
    private ColumnCodec() {}

    /** Writes the row count, and each column's type and values. */
    public static void writeBlock(ByteWriter out, Block block) {
        out.writeVarLong(block.rowCount());
        out.writeList(block.columns(), column -> {
            TypeCodec.write(out, column.type());
            write(out, column);
        });
    }

    public static Block readBlock(ByteReader in) {
        int rows = in.readVarInt();
        return new Block(in.readList(() -> read(in, TypeCodec.read(in), rows)), rows);
    }

    /** Writes the values alone; the reader must know their type and number. */
    public static void write(ByteWriter out, Column source) {
        Column column = source.flat();
        int rows = column.size();
        if (column instanceof LongColumn longs) {
            writeLongs(out, longs.values(), rows);
        } else if (column instanceof DoubleColumn doubles) {
            allocate(out, rows, Double.BYTES).asDoubleBuffer().put(doubles.values(), 0, rows);
        } else if (column instanceof WideColumn wide) {
            writeLongs(out, wide.highs(), rows);
            writeLongs(out, wide.lows(), rows);
        } else if (column instanceof BytesColumn strings) {
            writeOffsets(out, strings.offsets(), rows);
            out.write(strings.bytes(), 0, strings.offsets()[rows]);
        } else if (column instanceof NullableColumn nullable) {
            writeNullable(out, nullable);
        } else if (column instanceof ArrayColumn arrays) {
            writeOffsets(out, arrays.offsets(), rows);
            write(out, arrays.elements());
        } else {
            ((TupleColumn) column).elements().forEach(element -> write(out, element));
        }
    }

    public static Column read(ByteReader in, DataType type, int rows) {
        return switch (type.representation()) {
            case LONG -> new LongColumn(type, readLongs(in, rows));
            case DOUBLE -> {
                ByteBuffer source = view(in, rows, Double.BYTES);
                double[] values = new double[rows];
                source.asDoubleBuffer().get(values);
                yield new DoubleColumn(type, values);
            }
            case WIDE -> new WideColumn(type, readLongs(in, rows), readLongs(in, rows), rows);
            case BYTES -> {
                int[] offsets = readOffsets(in, rows);
                int start = in.skip(offsets[rows]);
                yield new BytesColumn(
                        type, Arrays.copyOfRange(in.array(), start, start + offsets[rows]), offsets, rows);
            }
            case NULLABLE -> readNullable(in, type, rows);
            case ARRAY -> {
                int[] offsets = readOffsets(in, rows);
                yield new ArrayColumn(type, read(in, ArrayColumn.elementType(type), offsets[rows]), offsets, rows);
            }
            case TUPLE ->
                new TupleColumn(
                        type,
                        ((TupleType) type.plain())
                                .elements().stream()
                                        .map(element -> read(in, element, rows))
                                        .toList(),
                        rows);
        };
    }

    /** Writes a byte for each row, then the values of the rows that are not NULL. */
    private static void writeNullable(ByteWriter out, NullableColumn column) {
        int start = out.allocate(column.size());
        byte[] mask = out.array();
        int[] present = new int[column.size()];
        int count = 0;
        for (int row = 0; row < column.size(); row++) {
            boolean isNull = column.isNull(row);
            mask[start + row] = (byte) (isNull ? 1 : 0);
            present[count] = row;
            count += isNull ? 0 : 1;
        }
        write(out, count == column.size() ? column.values() : column.values().take(present, count));
    }

    private static Column readNullable(ByteReader in, DataType type, int rows) {
        int start = in.skip(rows);
        boolean[] nulls = new boolean[rows];
        int count = 0;
        for (int row = 0; row < rows; row++) {
            nulls[row] = in.array()[start + row] != 0;
            count += nulls[row] ? 0 : 1;
        }
        Column present = read(in, type.nonNull(), count);
        if (count == rows) {
            return new NullableColumn(present, nulls);
        }
        ColumnBuilder values = ColumnBuilder.of(type.nonNull(), rows);
        int next = 0;
        for (int row = 0; row < rows; row++) {
            if (nulls[row]) {
                values.appendDefault();
            } else {
                values.append(present, next++);
            }
        }
        return new NullableColumn(values.build(), nulls);
    }

    private static void writeLongs(ByteWriter out, long[] values, int count) {
        allocate(out, count, Long.BYTES).asLongBuffer().put(values, 0, count);
    }

    private static long[] readLongs(ByteReader in, int count) {
        ByteBuffer source = view(in, count, Long.BYTES);
        long[] values = new long[count];
        source.asLongBuffer().get(values);
        return values;
    }

    private static void writeOffsets(ByteWriter out, int[] offsets, int rows) {
        allocate(out, rows, Integer.BYTES).asIntBuffer().put(offsets, 1, rows);
    }

    private static int[] readOffsets(ByteReader in, int rows) {
        ByteBuffer source = view(in, rows, Integer.BYTES);
        int[] offsets = new int[rows + 1];
        source.asIntBuffer().get(offsets, 1, rows);
        for (int row = 0; row < rows; row++) {
            if (offsets[row + 1] < offsets[row]) {
                throw ByteReader.corrupted("the offsets of a column go backwards");
            }
        }
        return offsets;
    }

    private static ByteBuffer allocate(ByteWriter out, int count, int width) {
        int length = Math.multiplyExact(count, width);
        int start = out.allocate(length);
        return ByteBuffer.wrap(out.array(), start, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ByteBuffer view(ByteReader in, int count, int width) {
        int start = in.skip((long) count * width);
        return ByteBuffer.wrap(in.array(), start, count * width).order(ByteOrder.LITTLE_ENDIAN);
    }
}
