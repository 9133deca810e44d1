package dev.pando.query.internal.format.scan;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.InputStream;

/** A window over a stream of text. It starts small, and grows as the stream turns out to be long. */
public final class TextBuffer {
    /** The longest row that is read. */
    private static final int MAX_ROW_BYTES = 256 << 20;

    private static final int FIRST_BYTES = 16 << 10;
    private static final int USUAL_BYTES = 8 << 20;

    private InputStream source;
    private byte[] bytes = new byte[0];
    private int start;
    private int end;
    private long line = 1;
    private long consumed;
    private boolean isAtEnd;
    private boolean endsLinesWithReturn;

    public TextBuffer(InputStream source) {
        this.source = source;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Returns where the text that is not yet consumed starts. */
    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Returns how many bytes have been consumed. */
    public long consumed() {
        return consumed;
    }

    /** Returns whether the window reaches the end of the stream. */
    public boolean isAtEnd() {
        return isAtEnd;
    }

    /** Passes over the text before {@code position}. */
    public void consume(int position) {
        consume(position, ByteWords.countLines(bytes, start, position));
    }

    /** Passes over the text before {@code position}, which holds {@code lines} line breaks. */
    void consume(int position, long lines) {
        consumed += position - start;
        start = position;
        line += lines;
    }

    /** Returns the line, from 1, of a position in the window. */
    public long lineAt(int position) {
        return line + ByteWords.countLines(bytes, start, position);
    }

    /** Reads on until the window holds a whole line or the rest of the text, and returns where that ends. */
    public int fillLine() throws IOException {
        while (ByteWords.lineEnd(bytes, start, end) == end && !isAtEnd) {
            fill();
        }
        return ByteWords.lineEnd(bytes, start, end);
    }

    /** Fills the first window. If its lines end in CR alone, CR stands for LF from then on, and LF is refused. */
    public void fillFirstLines() throws IOException {
        fill();
        boolean isQuoted = false;
        boolean hasBareReturn = false;
        for (int at = 0; at < end; at++) {
            if (bytes[at] == '\n') {
                return;
            }
            isQuoted ^= bytes[at] == '"';
            hasBareReturn |= bytes[at] == '\r' && !isQuoted && at + 1 < end;
        }
        endsLinesWithReturn = hasBareReturn;
        replaceReturns(hasBareReturn ? 0 : end);
    }

    /** Reads more text behind what is not yet consumed. Positions change. */
    public void fill() throws IOException {
        int kept = end - start;
        if (kept >= MAX_ROW_BYTES) {
            throw new PandoException(
                    ErrorCode.INCORRECT_DATA,
                    "The row at line %d is longer than %d MiB; is a quote not closed?"
                            .formatted(line, MAX_ROW_BYTES >> 20));
        }
        if (bytes.length == 0) {
            source = TextEncoding.asUtf8(source);
        }
        int size = Math.max(
                Math.min(MAX_ROW_BYTES, 2 * kept), Math.min(USUAL_BYTES, Math.max(FIRST_BYTES, 8 * bytes.length)));
        byte[] target = size > bytes.length ? new byte[size] : bytes;
        System.arraycopy(bytes, start, target, 0, kept);
        bytes = target;
        start = 0;
        end = kept + source.readNBytes(bytes, kept, bytes.length - kept);
        isAtEnd = end < bytes.length;
        if (endsLinesWithReturn) {
            replaceReturns(kept);
        }
    }

    private void replaceReturns(int from) {
        for (int at = from; at < end; at++) {
            if (bytes[at] == '\n') {
                throw new PandoException(
                        ErrorCode.INCORRECT_DATA,
                        "Line %d ends in LF, but earlier ones in CR alone; convert them all to LF"
                                .formatted(lineAt(at)));
            }
            bytes[at] = bytes[at] == '\r' ? (byte) '\n' : bytes[at];
        }
    }
}
