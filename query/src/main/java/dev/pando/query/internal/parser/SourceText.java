package dev.pando.query.internal.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The bytes being parsed: it keeps reading within the size limit, and says where an error is. */
final class SourceText {
    static final int END = -1;

    private static final int EXCERPT_BYTES = 40;
    // The lexer looks this far past a token to see where it ends.
    private static final int LOOKAHEAD_BYTES = 3;

    private final byte[] bytes;
    private final int from;
    private final int to;
    private final int maxBytes;

    SourceText(byte[] bytes, int from, int to, int maxBytes) {
        Objects.checkFromToIndex(from, to, bytes.length);
        this.bytes = bytes;
        this.from = from;
        this.to = to;
        this.maxBytes = maxBytes;
    }

    int from() {
        return from;
    }

    /** Returns the unsigned byte at {@code offset}, or {@link #END}. */
    int at(int offset) {
        if (offset >= to) {
            return END;
        }
        requireWithinLimit(offset - LOOKAHEAD_BYTES);
        return bytes[offset] & 0xFF;
    }

    boolean startsWith(int offset, String prefix) {
        for (int i = 0; i < prefix.length(); i++) {
            if (at(offset + i) != prefix.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** Returns a range with one byte to a char. */
    String slice(int start, int end) {
        return new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
    }

    void requireWithinLimit(int end) {
        if (end - from > maxBytes) {
            throw new PandoException(
                    ErrorCode.SYNTAX_ERROR,
                    "Max query size exceeded: the statement is longer than " + maxBytes
                            + " bytes, not counting the data of an INSERT. Shorten it, or raise max_query_size.");
        }
    }

    PandoException syntaxError(int offset, String problem) {
        return new PandoException(ErrorCode.SYNTAX_ERROR, "Syntax error at " + describe(offset) + ": " + problem);
    }

    /** Describes a place: its byte position, its line, its column in characters, and the text there. */
    String describe(int offset) {
        int line = 1;
        int column = 1;
        for (int i = from; i < offset; i++) {
            if (bytes[i] == '\n') {
                line++;
                column = 1;
            } else if (!isContinuation(i)) {
                column++;
            }
        }
        return "position " + (offset - from + 1) + " (line " + line + ", column " + column + "), " + excerpt(offset);
    }

    private String excerpt(int offset) {
        if (offset >= to) {
            return "at the end of the text";
        }
        int end = offset + 1;
        while (end < to && end - offset < EXCERPT_BYTES && bytes[end] != '\n' && bytes[end] != '\r') {
            end++;
        }
        while (end < to && end > offset + 1 && isContinuation(end)) {
            end--;
        }
        return "near \"" + new String(bytes, offset, end - offset, UTF_8) + "\"";
    }

    private boolean isContinuation(int offset) {
        return (bytes[offset] & 0xC0) == 0x80;
    }
}
