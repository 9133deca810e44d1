package dev.pando.query.internal.format.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.analyzer.TypeResolver;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A window over a stream of bytes. */
public final class BinaryInput {
    /** The most bytes of one string, or of one column of a block. */
    public static final int MAX_RUN_BYTES = 1 << 30;

    private static final int MAX_NAME_BYTES = 256 << 10;
    private static final int MAX_COLUMNS = 100_000;
    private static final int FIRST_BYTES = 16 << 10;
    private static final int USUAL_BYTES = 1 << 20;

    private final InputStream source;
    private byte[] bytes;
    private int position;
    private int end;
    private long passed;

    public BinaryInput(InputStream source) {
        this.source = source;
        this.bytes = new byte[FIRST_BYTES];
    }

    /** Reads bytes that are at hand, without copying them. */
    public BinaryInput(byte[] all) {
        this.source = InputStream.nullInputStream();
        this.bytes = all;
        this.end = all.length;
    }

    /** Returns the window, which the next read may replace. */
    public byte[] bytes() {
        return bytes;
    }

    /** Returns how many bytes have been taken. */
    long offset() {
        return passed + position;
    }

    public boolean isAtEnd() throws IOException {
        return position == end && !fill(1);
    }

    /** Passes over {@code count} bytes, an unsigned number, and returns where they start in {@link #bytes}. */
    public int take(long count) throws IOException {
        if (count < 0 || count > end - position) {
            if (!fill(atMost(count, MAX_RUN_BYTES, ErrorCode.TOO_LARGE_STRING_SIZE, "bytes"))) {
                throw new PandoException(
                        ErrorCode.CANNOT_READ_ALL_DATA,
                        "The data ends after %d bytes, in the middle of a value".formatted(passed + end));
            }
        }
        position += (int) count;
        return position - (int) count;
    }

    int readByte() throws IOException {
        int at = take(1);
        return bytes[at] & 0xFF;
    }

    /** Reads a byte that must be 0 or 1. Another shows that the data does not have the columns that it is read as. */
    boolean readFlag() throws IOException {
        int flag = readByte();
        if (flag > 1) {
            throw malformed("%d stands where 0 or 1 must".formatted(flag));
        }
        return flag == 1;
    }

    public long readLong() throws IOException {
        int at = take(Long.BYTES);
        return FixedWidth.longAt(bytes, at);
    }

    public long readVarLong() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw malformed("a length has more than 64 bits");
    }

    /** Reads a length and that many bytes into a builder. */
    void readString(BytesColumn.Builder into) throws IOException {
        if (end - position > Byte.MAX_VALUE && bytes[position] >= 0) {
            into.append(bytes, position + 1, bytes[position]);
            position += 1 + bytes[position];
            return;
        }
        long length = readVarLong();
        int at = take(length);
        into.append(bytes, at, (int) length);
    }

    int readColumnCount() throws IOException {
        return atMost(readVarLong(), MAX_COLUMNS, ErrorCode.TOO_LARGE_ARRAY_SIZE, "columns");
    }

    String readName() throws IOException {
        int length = atMost(readVarLong(), MAX_NAME_BYTES, ErrorCode.TOO_LARGE_STRING_SIZE, "bytes for a name");
        int at = take(length);
        return new String(bytes, at, length, UTF_8);
    }

    DataType readType() throws IOException {
        return TypeResolver.resolve(readName());
    }

    /** Returns an unsigned count of things, or fails if it is past a limit. */
    public int atMost(long count, int limit, ErrorCode code, String things) {
        if (count < 0 || count > limit) {
            throw new PandoException(
                    code,
                    "Before byte %d, the data announces %s %s; the limit is %d"
                            .formatted(offset(), Long.toUnsignedString(count), things, limit));
        }
        return (int) count;
    }

    public PandoException malformed(String problem) {
        return new PandoException(ErrorCode.INCORRECT_DATA, "Before byte %d, %s".formatted(offset(), problem));
    }

    private boolean fill(int count) throws IOException {
        boolean isLong = end == bytes.length && end < USUAL_BYTES;
        byte[] target = isLong ? new byte[4 * end] : bytes;
        System.arraycopy(bytes, position, target, 0, end - position);
        bytes = target;
        passed += position;
        end -= position;
        position = 0;
        while (end < count) {
            if (end == bytes.length) {
                bytes = Arrays.copyOf(bytes, (int) Math.min(count, 4L * end + 1));
            }
            int read = source.read(bytes, end, bytes.length - end);
            if (read < 0) {
                return false;
            }
            end += read;
        }
        return true;
    }
}
