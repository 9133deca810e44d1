package dev.pando.core.internal.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads what {@link ByteWriter} wrote. Reading past the end, or an impossible count, is CORRUPTED_DATA. */
public final class ByteReader {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] bytes;
    private final int end;
    private int position;

    public ByteReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public ByteReader(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        this.bytes = bytes;
        this.position = offset;
        this.end = offset + length;
    }

    /** Returns the array itself, for use with {@link #skip}. */
    public byte[] array() {
        return bytes;
    }

    public int remaining() {
        return end - position;
    }

    /** Passes over {@code count} bytes, and returns where they start in {@link #array}. */
    public int skip(long count) {
        if (count < 0 || count > remaining()) {
            throw corrupted("%d bytes are needed where %d remain".formatted(count, remaining()));
        }
        position += (int) count;
        return position - (int) count;
    }

    /** Returns a byte as a number from 0 to 255. */
    public int readByte() {
        return bytes[skip(1)] & 0xFF;
    }

    public boolean readBoolean() {
        return readByte() != 0;
    }

    public int readInt() {
        return (int) INTS.get(bytes, skip(Integer.BYTES));
    }

    public long readLong() {
        return (long) LONGS.get(bytes, skip(Long.BYTES));
    }

    public long readVarLong() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw corrupted("a number has more than 64 bits");
    }

    /** Reads a variable-length number that must fit a non-negative int. */
    public int readVarInt() {
        long value = readVarLong();
        if (value < 0 || value > Integer.MAX_VALUE) {
            throw corrupted(Long.toUnsignedString(value) + " is too large for a count");
        }
        return (int) value;
    }

    public byte[] readBytes() {
        int length = readVarInt();
        int start = skip(length);
        return Arrays.copyOfRange(bytes, start, start + length);
    }

    public String readString() {
        int length = readVarInt();
        return new String(bytes, skip(length), length, UTF_8);
    }

    /** Reads an enum constant that was written as its name. */
    public <E extends Enum<E>> E readEnum(Class<E> type) {
        String name = readString();
        try {
            return Enum.valueOf(type, name);
        } catch (IllegalArgumentException e) {
            throw unknownKind(type.getSimpleName(), name);
        }
    }

    /** Reads a list whose elements each take at least one byte. */
    public <T> List<T> readList(Supplier<T> readElement) {
        int count = readVarInt();
        if (count > remaining()) {
            throw corrupted("%d elements cannot fit %d bytes".formatted(count, remaining()));
        }
        List<T> elements = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            elements.add(readElement.get());
        }
        return Collections.unmodifiableList(elements);
    }

    /** Reads a map, which keeps the order that it was written in. */
    public <K, V> Map<K, V> readMap(Supplier<K> readKey, Supplier<V> readValue) {
        Map<K, V> map = new LinkedHashMap<>();
        for (int remaining = readVarInt(); remaining > 0; remaining--) {
            map.put(readKey.get(), readValue.get());
        }
        return Collections.unmodifiableMap(map);
    }

    public Instant readInstant() {
        return Instant.ofEpochSecond(readLong(), readInt());
    }

    public <T> Optional<T> readOptional(Supplier<T> readValue) {
        return readBoolean() ? Optional.of(readValue.get()) : Optional.empty();
    }

    /** Returns the error for a kind of record that only a later Pando can have written. It must never be skipped. */
    public static PandoException unknownKind(String what, String kind) {
        return new PandoException(
                ErrorCode.UNKNOWN_FORMAT_VERSION,
                "This Pando does not know the %s '%s'; upgrade it".formatted(what, kind));
    }

    /** Returns the error for encoded data that makes no sense. */
    public static PandoException corrupted(String problem) {
        return new PandoException(ErrorCode.CORRUPTED_DATA, "Encoded data is damaged: " + problem);
    }
}
