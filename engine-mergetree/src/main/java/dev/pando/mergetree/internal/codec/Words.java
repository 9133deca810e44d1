package dev.pando.mergetree.internal.codec;

import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.Representation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Numbers of 1, 2, 4 or 8 bytes, end to end and little-endian. */
public final class Words {
    private Words() {}

    /** Returns the bytes that ClickHouse gives each value of a type, or 0 if they vary. */
    public static int widthOf(DataType type) {
        if (type instanceof IntegerType integer) {
            return integer.bits() / Byte.SIZE;
        }
        if (type instanceof EnumType names) {
            return names.bits() / Byte.SIZE;
        }
        if (type instanceof DecimalType decimal) {
            return decimal.bits() / Byte.SIZE;
        }
        if (type == DateType.DATE) {
            return Short.BYTES;
        }
        if (type == DateType.DATE32
                || type instanceof DateTimeType
                || type == IpType.IPV4
                || type == FloatType.FLOAT32) {
            return Integer.BYTES;
        }
        if (type.representation() == Representation.BYTES) {
            return type instanceof FixedStringType fixed ? fixed.length() : 0;
        }
        return type.representation() == Representation.WIDE ? 2 * Long.BYTES : Long.BYTES;
    }

    public static boolean isSigned(DataType type) {
        return type instanceof IntegerType integer
                ? integer.isSigned()
                : !(type == DateType.DATE || type instanceof DateTimeType || type == IpType.IPV4);
    }

    /** Returns the whole words in {@code bytes}, extended with their sign or with zeros. */
    public static long[] read(byte[] bytes, int width, boolean signed) {
        ByteBuffer source = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        long[] words = new long[bytes.length / width];
        long mask = signed ? -1 : mask(width);
        switch (width) {
            case Byte.BYTES -> Arrays.setAll(words, i -> bytes[i] & mask);
            case Short.BYTES -> Arrays.setAll(words, i -> source.getShort(i * Short.BYTES) & mask);
            case Integer.BYTES -> Arrays.setAll(words, i -> source.getInt(i * Integer.BYTES) & mask);
            default -> source.asLongBuffer().get(words);
        }
        return words;
    }

    /** Returns the low {@code width} bytes of each of the first {@code count} words. */
    public static byte[] write(long[] words, int count, int width) {
        ByteBuffer target =
                ByteBuffer.allocate(Math.multiplyExact(count, width)).order(ByteOrder.LITTLE_ENDIAN);
        if (width == Long.BYTES) {
            target.asLongBuffer().put(words, 0, count);
            return target.array();
        }
        for (int i = 0; i < count; i++) {
            switch (width) {
                case Byte.BYTES -> target.put(i, (byte) words[i]);
                case Short.BYTES -> target.putShort(i * Short.BYTES, (short) words[i]);
                default -> target.putInt(i * Integer.BYTES, (int) words[i]);
            }
        }
        return target.array();
    }

    private static long mask(int width) {
        return -1L >>> (Long.SIZE - width * Byte.SIZE);
    }
}
