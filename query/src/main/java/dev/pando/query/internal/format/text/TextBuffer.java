package dev.pando.query.internal.format.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.IntStream;

/** A window over a stream of text. It starts small, and grows as the stream turns out to be long. */
final class TextBuffer {
    /** The longest row that is read. */
    static final int MAX_ROW_BYTES = 256 << 20;

    private static final int FIRST_BYTES = 2 << 10;
    private static final int USUAL_BYTES = 8 << 20;

    private final InputStream source;
    private byte[] bytes = new byte[0];
    private int start;
    private int end;
    private long line = 1;
    private boolean isAtEnd;

    TextBuffer(InputStream source) {
        this.source = source;
    }

    byte[] bytes() {
        return bytes;
    }

    /** Returns where the text that is not yet consumed starts. */
    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /** Returns whether the window reaches the end of the stream. */
    boolean isAtEnd() {
        return isAtEnd;
    }

    /** Passes over the text before {@code position}, which holds {@code lines} line breaks. */
    void consume(int position, long lines) {
        start = position;
        line += lines;
    }

    /** Returns the line, from 1, of a position in the window. */
    long lineAt(int position) {
        return line + countLines(start, position);
    }

    long countLines(int from, int to) {
        long count = 0;
        for (int i = from; i < to; i++) {
            count += bytes[i] == '\n' ? 1 : 0;
        }
        return count;
    }

    /** Reads more text behind what is not yet consumed. Positions change. */
    void fill() throws IOException {
        int kept = end - start;
        if (kept >= MAX_ROW_BYTES) {
            throw new PandoException(
                    ErrorCode.INCORRECT_DATA,
                    "The row at line %d is longer than %d MiB; is a quote not closed?"
                            .formatted(line, MAX_ROW_BYTES >> 20));
        }
        boolean isFirst = bytes.length == 0;
        int size = Math.max(2 * kept, Math.min(USUAL_BYTES, Math.max(FIRST_BYTES, 8 * bytes.length)));
        byte[] target = size > bytes.length ? new byte[size] : bytes;
        System.arraycopy(bytes, start, target, 0, kept);
        bytes = target;
        start = 0;
        end = kept + source.readNBytes(bytes, kept, bytes.length - kept);
        isAtEnd = end < bytes.length;
        if (isFirst) {
            readSignature();
        }
    }

    /** Passes over a byte order mark, and refuses what a String column would otherwise take for rows. */
    private void readSignature() {
        if (startsWith(0xEF, 0xBB, 0xBF)) {
            start = 3;
        } else if (startsWith(0xFF, 0xFE) || startsWith(0xFE, 0xFF)) {
            throw new PandoException(ErrorCode.INCORRECT_DATA, "The data is in UTF-16; convert it to UTF-8");
        } else if (startsWith(0x1F, 0x8B, 0x08) || startsWith(0x28, 0xB5, 0x2F, 0xFD) || startsWith('P', 'K', 3, 4)) {
            throw new PandoException(ErrorCode.INCORRECT_DATA, "The data is compressed, and not text; unpack it first");
        }
    }

    private boolean startsWith(int... prefix) {
        return end >= prefix.length && IntStream.range(0, prefix.length).allMatch(i -> bytes[i] == (byte) prefix[i]);
    }
}
