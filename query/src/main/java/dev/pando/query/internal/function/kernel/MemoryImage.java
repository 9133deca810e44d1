package dev.pando.query.internal.function.kernel;

import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteWriter;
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
        if (!(column instanceof WideColumn wide)) {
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
}
