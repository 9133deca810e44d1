package dev.pando.query.internal.function.kernel;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IpType;

/** Values of fixed width as ClickHouse holds them in memory, which is what its hashes and hex see. */
public final class MemoryImage {
    private MemoryImage() {}

    /** Returns the bits of a value of up to 64, with zeros above them. */
    public static long bits(Column column, int row) {
        if (column instanceof DoubleColumn doubles) {
            double value = doubles.values()[row];
            return column.type() == FloatType.FLOAT32
                    ? Float.floatToRawIntBits((float) value) & 0xFFFF_FFFFL
                    : Double.doubleToRawLongBits(value);
        }
        return ((LongColumn) column).values()[row] & (-1L >>> (Long.SIZE - Kinds.bits(column.type())));
    }

    public static void write(Column column, int row, ByteWriter out) {
        if (column instanceof BytesColumn strings) {
            out.write(strings.bytes(), strings.offsets()[row], strings.length(row));
        } else if (!(column instanceof WideColumn wide)) {
            out.writeLong(bits(column, row));
            out.truncate(out.size() - Long.BYTES + Kinds.bits(column.type()) / 8);
        } else if (column.type() instanceof DecimalType) {
            out.writeLong(wide.lows()[row]);
            out.writeLong(wide.highs()[row]);
        } else {
            boolean isBigEndian = column.type() == IpType.IPV6;
            out.writeLong(isBigEndian ? Long.reverseBytes(wide.highs()[row]) : wide.highs()[row]);
            out.writeLong(isBigEndian ? Long.reverseBytes(wide.lows()[row]) : wide.lows()[row]);
        }
    }

    /** Appends the value whose image is the first {@code size} bytes, followed by zeros. */
    public static void read(byte[] image, int size, ColumnBuilder into) {
        DataType type = into.type();
        if (into instanceof BytesColumn.Builder strings) {
            strings.append(image, 0, size);
        } else if (into instanceof LongColumn.Builder longs) {
            longs.append(Kinds.storage(type).wrap(word(image, 0, size)));
        } else if (into instanceof DoubleColumn.Builder doubles) {
            doubles.append(
                    type == FloatType.FLOAT32
                            ? Float.intBitsToFloat((int) word(image, 0, size))
                            : Double.longBitsToDouble(word(image, 0, size)));
        } else if (type == IpType.IPV6) {
            ((WideColumn.Builder) into)
                    .append(Long.reverseBytes(word(image, 0, size)), Long.reverseBytes(word(image, 8, size)));
        } else {
            int high = type instanceof DecimalType ? 8 : 0;
            ((WideColumn.Builder) into).append(word(image, high, size), word(image, 8 - high, size));
        }
    }

    private static long word(byte[] image, int from, int size) {
        long word = 0;
        for (int i = Math.min(from + Long.BYTES, size) - 1; i >= from; i--) {
            word = (word << 8) | (image[i] & 0xFFL);
        }
        return word;
    }
}
