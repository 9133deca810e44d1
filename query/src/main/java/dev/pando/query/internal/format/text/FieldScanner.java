package dev.pando.query.internal.format.text;

import dev.pando.core.internal.binary.ByteWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/** Cuts a run of delimited text into fields. After each {@link #next}, its fields describe the one that was found. */
abstract class FieldScanner {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    /** What a field stands for. */
    enum Kind {
        VALUE,
        NULL,
        /** Nothing was written, so the column's default applies. */
        ABSENT
    }

    byte[] text = new byte[0];
    int position;
    int end;
    /** Whether the input ends at {@link #end}, so that the last row needs no line break. */
    boolean isLast;
    /** The line breaks passed so far. */
    long lines;

    Kind kind = Kind.VALUE;
    /** The field, unquoted, is {@code value[from..to)}. */
    byte[] value = text;

    int from;
    int to;
    boolean endsRow;

    final ByteWriter unescaped = new ByteWriter();

    final void reset(byte[] newText, int start, int newEnd, boolean newIsLast) {
        text = newText;
        position = start;
        end = newEnd;
        isLast = newIsLast;
        lines = 0;
    }

    /**
     * Finds the next field, or returns false if the text ends before it does.
     *
     * @param isLiteral whether the field is an array, map or tuple, whose quoted strings have escapes of their own
     */
    abstract boolean next(boolean isLiteral);

    /** Says what to check when a row has too few fields. */
    abstract String delimiterHint();

    /** Passes over a line that is empty, if one is next. */
    final boolean skipEmptyLine() {
        int lineFeed = position < end && text[position] == '\r' ? position + 1 : position;
        if (lineFeed >= end || text[lineFeed] != '\n') {
            return false;
        }
        position = lineFeed + 1;
        lines++;
        return true;
    }

    final void setValue(byte[] bytes, int start, int stop) {
        kind = Kind.VALUE;
        value = bytes;
        from = start;
        to = stop;
    }

    /** Returns whether the field holds a carriage return that is neither quoted nor escaped. */
    @SuppressWarnings("ReferenceEquality") // A field that had escapes is in another array.
    final boolean hasBareCarriageReturn() {
        boolean isBare = value == text && (from == 0 || text[from - 1] != '"');
        return isBare && IntStream.range(from, to).anyMatch(at -> text[at] == '\r');
    }

    final boolean isNullMarker(int start, int stop) {
        return stop - start == 2 && text[start] == '\\' && text[start + 1] == 'N';
    }

    /** Moves past the delimiter or line break at {@code stop}, or returns false if more text must be read first. */
    final boolean endField(int stop) {
        endsRow = stop == end || text[stop] == '\n';
        lines += stop < end && endsRow ? 1 : 0;
        position = Math.min(end, stop + 1);
        return stop < end || isLast;
    }

    /** Returns the first position from {@code start} that holds either byte or a line feed, or else the end. */
    final int find(int start, byte first, byte second) {
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long word = (long) WORDS.get(text, at);
            long hits = zeroBytes(word ^ (first * ONES))
                    | zeroBytes(word ^ (second * ONES))
                    | zeroBytes(word ^ ('\n' * ONES));
            if (hits != 0) {
                return at + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
        while (at < end && text[at] != first && text[at] != second && text[at] != '\n') {
            at++;
        }
        return at;
    }

    /** Sets the high bit of the lowest zero byte, and perhaps of higher bytes. */
    private static long zeroBytes(long word) {
        return (word - ONES) & ~word & HIGH_BITS;
    }
}
