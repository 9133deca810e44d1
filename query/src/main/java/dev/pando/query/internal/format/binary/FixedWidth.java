package dev.pando.query.internal.format.binary;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.Representation;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The bytes of the types whose values all have one width: all scalars but the strings. */
final class FixedWidth {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final DataType type;
    private final int width;

    /** The bits of a sign-extended number that belong to the value. */
    private final long mask;

    FixedWidth(DataType type) {
        this.type = type;
        this.width = widthOf(type);
        boolean isUnsigned = (type instanceof IntegerType integer && !integer.isSigned())
                || type == DateType.DATE
                || type == IpType.IPV4
                || type instanceof DateTimeType;
        this.mask = isUnsigned ? -1L >>> (Long.SIZE - Byte.SIZE * width) : -1L;
    }

    private static int widthOf(DataType type) {
        if (type instanceof IntegerType integer) {
            return integer.bits() / Byte.SIZE;
        }
        if (type instanceof DecimalType decimal) {
            return decimal.bits() / Byte.SIZE;
        }
        if (type instanceof EnumType enumType) {
            return enumType.bits() / Byte.SIZE;
        }
        if (type instanceof NothingType || type == DateType.DATE) {
            return type instanceof NothingType ? 1 : 2;
        }
        if (type == DateType.DATE32
                || type == IpType.IPV4
                || type == FloatType.FLOAT32
                || type instanceof DateTimeType) {
            return 4;
        }
        return type.representation() == Representation.WIDE ? 16 : 8;
    }

    static long longAt(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** Reads one value. */
    void read(BinaryInput input, ColumnBuilder into) throws IOException {
        int at = input.take(width);
        byte[] bytes = input.bytes();
        if (into instanceof LongColumn.Builder longs) {
            longs.append(checked(integerAt(bytes, at)));
        } else if (into instanceof DoubleColumn.Builder doubles) {
            doubles.append(doubleAt(bytes, at));
        } else {
            ((WideColumn.Builder) into).append(highAt(bytes, at), lowAt(bytes, at));
        }
    }

    /** Reads a column, of which the rows that {@code nulls} marks may hold anything. */
    Column readColumn(BinaryInput input, int rows, boolean @Nullable [] nulls) throws IOException {
        int start = input.take((long) width * rows);
        byte[] bytes = input.bytes();
        if (type.representation() == Representation.DOUBLE) {
            double[] values = new double[rows];
            for (int row = 0; row < rows; row++) {
                values[row] = doubleAt(bytes, start + row * width);
            }
            return new DoubleColumn(type, values);
        }
        long[] values = new long[rows];
        if (type.representation() == Representation.WIDE) {
            long[] highs = new long[rows];
            for (int row = 0; row < rows; row++) {
                highs[row] = highAt(bytes, start + row * width);
                values[row] = lowAt(bytes, start + row * width);
            }
            return new WideColumn(type, highs, values, rows);
        }
        for (int row = 0; row < rows; row++) {
            values[row] = integerAt(bytes, start + row * width);
        }
        if (type instanceof EnumType || type == IntegerType.BOOL || type instanceof NothingType) {
            long blank = ((LongColumn) Column.ofDefault(type, 1).flat()).values()[0];
            for (int row = 0; row < rows; row++) {
                values[row] = nulls != null && nulls[row] ? blank : checked(values[row]);
            }
        }
        return new LongColumn(type, values);
    }

    /** Writes the rows from {@code from} up to, and without, {@code to} of a flat column. */
    void write(Column column, int from, int to, ByteWriter out) {
        int at = out.allocate(Math.multiplyExact(width, to - from));
        byte[] bytes = out.array();
        if (column instanceof LongColumn longs) {
            long[] values = longs.values();
            for (int row = from; row < to; row++, at += width) {
                setInteger(bytes, at, values[row]);
            }
        } else if (column instanceof DoubleColumn doubles) {
            double[] values = doubles.values();
            for (int row = from; row < to; row++, at += width) {
                setInteger(
                        bytes,
                        at,
                        width == 4
                                ? Float.floatToRawIntBits((float) values[row])
                                : Double.doubleToRawLongBits(values[row]));
            }
        } else {
            WideColumn wide = (WideColumn) column;
            for (int row = from; row < to; row++, at += width) {
                LONGS.set(bytes, at + highOffset(), ordered(wide.highs()[row]));
                LONGS.set(bytes, at + Long.BYTES - highOffset(), ordered(wide.lows()[row]));
            }
        }
    }

    private long checked(long value) {
        if (type instanceof EnumType enumType && enumType.positionOf(value) < 0) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_ELEMENT_OF_ENUM, "Unknown element %d for %s".formatted(value, type));
        }
        if (type instanceof NothingType) {
            throw new PandoException(ErrorCode.INCORRECT_DATA, "The type Nothing has no values");
        }
        return type == IntegerType.BOOL ? Math.min(value, 1) : value;
    }

    private long integerAt(byte[] bytes, int at) {
        return mask
                & switch (width) {
                    case 1 -> bytes[at];
                    case 2 -> (short) SHORTS.get(bytes, at);
                    case 4 -> (int) INTS.get(bytes, at);
                    default -> longAt(bytes, at);
                };
    }

    private void setInteger(byte[] bytes, int at, long value) {
        switch (width) {
            case 1 -> bytes[at] = (byte) value;
            case 2 -> SHORTS.set(bytes, at, (short) value);
            case 4 -> INTS.set(bytes, at, (int) value);
            default -> LONGS.set(bytes, at, value);
        }
    }

    private double doubleAt(byte[] bytes, int at) {
        return width == 4
                ? Float.intBitsToFloat((int) INTS.get(bytes, at))
                : Double.longBitsToDouble(longAt(bytes, at));
    }

    private long highAt(byte[] bytes, int at) {
        return ordered(longAt(bytes, at + highOffset()));
    }

    private long lowAt(byte[] bytes, int at) {
        return ordered(longAt(bytes, at + Long.BYTES - highOffset()));
    }

    /** A decimal is one little-endian number, a UUID is two, and an address is in network order. */
    private int highOffset() {
        return type instanceof DecimalType ? Long.BYTES : 0;
    }

    private long ordered(long half) {
        return type == IpType.IPV6 ? Long.reverseBytes(half) : half;
    }
}
