package dev.pando.core.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.Representation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Runs of bytes, end to end in one array. Row r spans {@code offsets[r]} to {@code offsets[r + 1]}, from 0 on. */
public final class BytesColumn extends Column {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** A value this short is copied as four words, which costs less than the call that copies any length. */
    private static final int SHORT_BYTES = 4 * Long.BYTES;

    private final byte[] bytes;
    private final int[] offsets;

    public BytesColumn(DataType type, byte[] bytes, int[] offsets, int size) {
        super(type, Representation.BYTES, size);
        if (offsets[0] != 0 || offsets[size] > bytes.length) {
            throw new IllegalArgumentException("The offsets must start at 0 and end within the bytes");
        }
        this.bytes = bytes;
        this.offsets = offsets;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int[] offsets() {
        return offsets;
    }

    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    /** Returns a copy of one value. */
    public byte[] toBytes(int row) {
        return Arrays.copyOfRange(bytes, offsets[row], offsets[row + 1]);
    }

    /** Returns one value, read as UTF-8. */
    public String toText(int row) {
        return new String(bytes, offsets[row], length(row), UTF_8);
    }

    @Override
    public long byteSize() {
        return offsets[size()] + (long) Integer.BYTES * size();
    }

    @Override
    long expandedBytes() {
        return offsets[size()];
    }

    @Override
    public BytesColumn take(int[] rows, int count) {
        Builder taken = new Builder(type(), count);
        taken.gather(this, rows, 0, count);
        return taken.build();
    }

    @Override
    int compareBase(int row, Column other, int otherRow) {
        BytesColumn right = (BytesColumn) other;
        return Arrays.compareUnsigned(
                bytes,
                offsets[row],
                offsets[row + 1],
                right.bytes,
                right.offsets[otherRow],
                right.offsets[otherRow + 1]);
    }

    /** Builds a {@link BytesColumn}, from whole values or from pieces that {@link #endValue} closes. */
    public static final class Builder extends ColumnBuilder {
        private byte[] bytes = new byte[0];
        private int[] offsets;
        private int size;
        private int end;

        public Builder(DataType type, int expectedRows) {
            super(type);
            offsets = new int[expectedRows + 1];
        }

        /** Makes room for {@code count} more bytes. */
        public void reserve(long count) {
            if (count > bytes.length - end - SHORT_BYTES) {
                bytes = Arrays.copyOf(bytes, grownLength(bytes.length, end + count + SHORT_BYTES));
            }
        }

        public void append(byte[] source, int offset, int length) {
            write(source, offset, length);
            endValue();
        }

        public void append(String text) {
            // ASCII, the usual case, needs no array of its own.
            int length = text.length();
            reserve(length);
            int seen = 0;
            for (int at = 0; at < length; at++) {
                char letter = text.charAt(at);
                seen |= letter;
                bytes[end + at] = (byte) letter;
            }
            if (seen < 0x80) {
                end += length;
                endValue();
            } else {
                byte[] encoded = text.getBytes(UTF_8);
                append(encoded, 0, encoded.length);
            }
        }

        /** Adds bytes to the value being built. */
        public void write(byte[] source, int offset, int length) {
            reserve(length);
            System.arraycopy(source, offset, bytes, end, length);
            end += length;
        }

        /** Adds one byte to the value being built. */
        public void write(int value) {
            reserve(1);
            bytes[end++] = (byte) value;
        }

        /** Closes the value being built. A FixedString is padded, or refused if it is too long. */
        public void endValue() {
            if (type() instanceof FixedStringType fixed) {
                padTo(fixed.length());
            }
            if (size + 1 == offsets.length) {
                offsets = Arrays.copyOf(offsets, grownLength(offsets.length, size + 2L));
            }
            offsets[++size] = end;
        }

        private void padTo(int length) {
            int missing = length - (end - offsets[size]);
            if (missing < 0) {
                throw new PandoException(
                        ErrorCode.TOO_LARGE_STRING_SIZE,
                        "A string of %d bytes is too long for %s".formatted(length - missing, type()));
            }
            reserve(missing);
            Arrays.fill(bytes, end, end + missing, (byte) 0);
            end += missing;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public void appendDefault() {
            endValue();
        }

        @Override
        void appendBase(Column source, int row) {
            BytesColumn strings = (BytesColumn) source;
            append(strings.bytes, strings.offsets[row], strings.length(row));
        }

        @Override
        public void appendRange(Column source, int from, int to) {
            if (source instanceof DictionaryColumn dictionary) {
                gather(dictionary.entries(), dictionary.codes(), from, to);
            } else if (source instanceof BytesColumn strings) {
                int count = to - from;
                reserveRows(count);
                int shift = end - strings.offsets[from];
                write(strings.bytes, strings.offsets[from], strings.offsets[to] - strings.offsets[from]);
                for (int i = 1; i <= count; i++) {
                    offsets[size + i] = strings.offsets[from + i] + shift;
                }
                size += count;
            } else {
                super.appendRange(source, from, to);
            }
        }

        @Override
        public void appendRows(Column source, int[] rows, int count) {
            if (source instanceof BytesColumn strings) {
                gather(strings, rows, 0, count);
            } else {
                super.appendRows(source, rows, count);
            }
        }

        private void reserveRows(int count) {
            if (count >= offsets.length - size) {
                offsets = Arrays.copyOf(offsets, grownLength(offsets.length, size + 1L + count));
            }
        }

        /** Appends the values at {@code rows[from]} up to, and without, {@code rows[to]}. */
        private void gather(BytesColumn source, int[] rows, int from, int to) {
            reserveRows(to - from);
            int[] starts = source.offsets;
            int[] ends = offsets;
            int shift = size + 1 - from;
            long total = end;
            for (int i = from; i < to; i++) {
                total += starts[rows[i] + 1] - starts[rows[i]];
                ends[shift + i] = (int) total;
            }
            reserve(total - end);
            for (int i = from, target = end; i < to; i++) {
                copy(source.bytes, starts[rows[i]], bytes, target, ends[shift + i] - target);
                target = ends[shift + i];
            }
            size += to - from;
            end = (int) total;
        }

        /** May write up to {@link #SHORT_BYTES} at the target, whatever the length. */
        private static void copy(byte[] source, int start, byte[] target, int at, int length) {
            if (length <= SHORT_BYTES && source.length - start >= SHORT_BYTES) {
                for (int word = 0; word < SHORT_BYTES; word += Long.BYTES) {
                    LONGS.set(target, at + word, (long) LONGS.get(source, start + word));
                }
            } else {
                System.arraycopy(source, start, target, at, length);
            }
        }

        @Override
        public void truncate(int rows) {
            size = Math.min(size, rows);
            end = offsets[size];
        }

        @Override
        public BytesColumn build() {
            return new BytesColumn(type(), bytes, offsets, size);
        }
    }
}
