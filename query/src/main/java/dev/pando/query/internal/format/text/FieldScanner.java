package dev.pando.query.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.query.internal.format.scan.ByteWords;
import java.util.Arrays;

/** Cuts a run of delimited text into fields. After each {@link #next}, its fields describe the one that was found. */
abstract class FieldScanner {
    /** What a field stands for. */
    enum Kind {
        VALUE,
        NULL,
        /** Nothing was written. */
        ABSENT
    }

    final byte[] text;
    final int end;

    /** Whether the input ends at {@link #end}, so that the last row needs no line break. */
    final boolean isLast;

    final byte delimiter;
    final ByteWriter unescaped = new ByteWriter();
    private final byte[] nullText;
    int position;
    Kind kind = Kind.VALUE;

    /** The field, unquoted, is {@code value[from..to)}. */
    byte[] value;

    int from;
    int to;
    boolean isQuoted;
    boolean endsRow;

    /** Whether any field so far has held a line break. */
    boolean hasSpannedLines;

    FieldScanner(Dialect dialect, byte[] text, int end, boolean isLast) {
        this.text = text;
        this.value = text;
        this.end = end;
        this.isLast = isLast;
        this.delimiter = dialect.delimiter();
        this.nullText = dialect.context().get(dialect.settings().nullText()).getBytes(UTF_8);
    }

    /**
     * Finds the next field, or returns false if the text ends before it does.
     *
     * @param isLiteral whether the field is an array, map or tuple, whose quoted strings have escapes of their own
     */
    abstract boolean next(boolean isLiteral);

    /** Passes over a line of nothing but spaces, and delimiters if {@code orEmptyRow}, if one is next. */
    final boolean skipBlankLine(boolean orEmptyRow) {
        int at = position;
        while (at < end && (text[at] == delimiter ? orEmptyRow : text[at] == ' ' || text[at] == '\r')) {
            at++;
        }
        if (at == end ? !isLast : text[at] != '\n') {
            return false;
        }
        position = Math.min(end, at + 1);
        return true;
    }

    final void setValue(byte[] bytes, int start, int stop) {
        kind = Kind.VALUE;
        // Storing a reference costs a barrier of the garbage collector, and the array seldom changes.
        if (value != bytes) {
            value = bytes;
        }
        from = start;
        to = stop;
    }

    /** Takes text outside quotes as the field. */
    final void setBareValue(int start, int stop) {
        setValue(text, start, stop);
        isQuoted = false;
        if (stop - start == nullText.length
                && (start == stop
                        || (text[start] == nullText[0]
                                && Arrays.equals(text, start, stop, nullText, 0, nullText.length)))) {
            kind = Kind.NULL;
        } else if (start == stop) {
            kind = Kind.ABSENT;
        }
    }

    /** Moves past the delimiter or line break at {@code stop}, or returns false if more text must be read first. */
    final boolean endField(int stop) {
        endsRow = stop == end || text[stop] == '\n';
        position = Math.min(end, stop + 1);
        return stop < end || isLast;
    }

    /** Returns the first position from {@code start} that holds either byte or a line feed, or else the end. */
    final int find(int start, byte first, byte second) {
        return ByteWords.find(text, start, end, first, second);
    }
}
