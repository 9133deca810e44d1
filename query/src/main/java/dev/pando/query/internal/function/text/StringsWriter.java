package dev.pando.query.internal.function.text;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.function.kernel.Limits;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Builds a column of strings from short ranges of bytes, which it copies in whole words. */
final class StringsWriter {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Up to this many bytes are copied without regard to their number, which saves a call and its mispredicted branches. */
    private static final int SHORT = 32;

    private static final int MOST_RESERVED = 1 << 26;

    private byte[] bytes;
    private int[] offsets;
    private int end;
    private int size;

    StringsWriter(int expectedStrings, long expectedBytes) {
        bytes = new byte[(int) Math.min(expectedBytes, MOST_RESERVED) + SHORT];
        offsets = new int[expectedStrings + 1];
    }

    /** Adds bytes to the string being built. */
    void write(byte[] source, int from, int length) {
        if (length > bytes.length - SHORT - end) {
            grow(length);
        }
        byte[] target = bytes;
        int at = end;
        if (length <= SHORT && from <= source.length - SHORT) {
            LONGS.set(target, at, (long) LONGS.get(source, from));
            LONGS.set(target, at + 8, (long) LONGS.get(source, from + 8));
            LONGS.set(target, at + 16, (long) LONGS.get(source, from + 16));
            LONGS.set(target, at + 24, (long) LONGS.get(source, from + 24));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
        end = at + length;
    }

    void append(byte[] source, int from, int length) {
        write(source, from, length);
        endString(0);
    }

    /** Closes a string, of which the caller has yet to write the last {@code pending} bytes. */
    void endString(int pending) {
        if (size + 1 == offsets.length) {
            Limits.checkElements(size + 1L);
            offsets = Arrays.copyOf(offsets, (int) Math.min(2L * offsets.length, Limits.MOST_ELEMENTS + 1L));
        }
        offsets[++size] = end + pending;
    }

    int size() {
        return size;
    }

    void truncate(int strings) {
        size = strings;
        end = offsets[strings];
    }

    BytesColumn build(DataType type) {
        return new BytesColumn(type, bytes, offsets, size);
    }

    private void grow(int length) {
        long needed = (long) end + length;
        Limits.checkBytes(needed);
        bytes = Arrays.copyOf(bytes, (int) Math.min(Math.max(needed, 2L * bytes.length), Limits.MOST_BYTES) + SHORT);
    }
}
