package dev.pando.core.internal.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes values to a growing array, in the encodings that {@link ByteReader} reads. */
public final class ByteWriter {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int MAX_BYTES = Integer.MAX_VALUE - 64;

    private byte[] bytes;
    private int size;

    public ByteWriter() {
        this(64);
    }

    public ByteWriter(int expectedBytes) {
        bytes = new byte[expectedBytes];
    }

    public int size() {
        return size;
    }

    /** Returns the array itself, whose first {@link #size} bytes are written. A later write may replace it. */
    public byte[] array() {
        return bytes;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Keeps the first {@code newSize} bytes. */
    public void truncate(int newSize) {
        size = Objects.checkIndex(newSize, size + 1);
    }

    /** Adds {@code count} bytes for the caller to fill in {@link #array}, and returns where they start. */
    public int allocate(int count) {
        if (count > bytes.length - size) {
            long needed = (long) size + count;
            if (needed > MAX_BYTES) {
                throw new PandoException(ErrorCode.TOO_LARGE_ARRAY_SIZE, "One encoded structure cannot pass 2 GiB");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * bytes.length)));
        }
        size += count;
        return size - count;
    }

    public void writeByte(int value) {
        int position = allocate(1);
        bytes[position] = (byte) value;
    }

    public void writeBoolean(boolean value) {
        writeByte(value ? 1 : 0);
    }

    public void writeInt(int value) {
        int position = allocate(Integer.BYTES);
        INTS.set(bytes, position, value);
    }

    public void writeLong(long value) {
        int position = allocate(Long.BYTES);
        LONGS.set(bytes, position, value);
    }

    /** Writes an unsigned number in groups of 7 bits, lowest first; a set high bit means that more follow. */
    public void writeVarLong(long value) {
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            writeByte((int) rest | 0x80);
            rest >>>= 7;
        }
        writeByte((int) rest);
    }

    /** Writes bytes with no length before them. */
    public void write(byte[] source, int offset, int length) {
        int position = allocate(length);
        System.arraycopy(source, offset, bytes, position, length);
    }

    public void write(byte[] source) {
        write(source, 0, source.length);
    }

    /** Writes a length and the bytes. */
    public void writeBytes(byte[] source) {
        writeVarLong(source.length);
        write(source, 0, source.length);
    }

    public void writeString(String text) {
        writeBytes(text.getBytes(UTF_8));
    }

    public <T> void writeList(Collection<T> elements, Consumer<T> writeElement) {
        writeVarLong(elements.size());
        elements.forEach(writeElement);
    }

    public <K, V> void writeMap(Map<K, V> map, Consumer<K> writeKey, Consumer<V> writeValue) {
        writeList(map.entrySet(), entry -> {
            writeKey.accept(entry.getKey());
            writeValue.accept(entry.getValue());
        });
    }

    /** Writes seconds since the epoch in 8 bytes, and nanoseconds in 4. */
    public void writeInstant(Instant time) {
        writeLong(time.getEpochSecond());
        writeInt(time.getNano());
    }

    public <T> void writeOptional(Optional<T> value, Consumer<T> writeValue) {
        writeBoolean(value.isPresent());
        value.ifPresent(writeValue);
    }
}
