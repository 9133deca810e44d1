package dev.pando.query.internal.format.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.util.HexFormat;

/** Finds tab-separated fields, in which a backslash escapes what follows unless they are raw. A line may end in CR LF. */
final class TsvScanner extends FieldScanner {
    private static final byte BACKSLASH = '\\';

    private final byte escape;

    TsvScanner(Dialect dialect, byte[] text, int end, boolean isLast) {
        super(dialect, text, end, isLast);
        this.escape = dialect.family() == Dialect.Family.RAW ? delimiter : BACKSLASH;
    }

    @Override
    boolean next(boolean isLiteral) {
        int start = position;
        int stop = find(start, delimiter, escape);
        int afterLastEscape = start;
        while (stop < end && text[stop] == BACKSLASH) {
            if (stop + 1 == end && isLast) {
                throw new PandoException(ErrorCode.CANNOT_PARSE_ESCAPE_SEQUENCE, "The data ends in a backslash");
            }
            afterLastEscape = Math.min(end, stop + 2);
            hasSpannedLines |= text[afterLastEscape - 1] == '\n';
            stop = find(afterLastEscape, delimiter, escape);
        }
        if (!endField(stop)) {
            return false;
        }
        int trimmed = endsRow && stop > afterLastEscape && text[stop - 1] == '\r' ? stop - 1 : stop;
        setBareValue(start, trimmed);
        if (kind == Kind.VALUE && afterLastEscape > start && !isLiteral) {
            unescape(start, trimmed);
        }
        return true;
    }

    private void unescape(int start, int stop) {
        unescaped.truncate(0);
        for (int at = start; at < stop; at++) {
            if (text[at] != BACKSLASH) {
                unescaped.writeByte(text[at]);
            } else if (text[++at] == 'x'
                    && at + 2 < stop
                    && HexFormat.isHexDigit(text[at + 1])
                    && HexFormat.isHexDigit(text[at + 2])) {
                unescaped.writeByte(HexFormat.fromHexDigit(text[at + 1]) << 4 | HexFormat.fromHexDigit(text[at + 2]));
                at += 2;
            } else {
                writeEscaped(text[at]);
            }
        }
        setValue(unescaped.array(), 0, unescaped.size());
    }

    private void writeEscaped(byte letter) {
        int known = "abefnrtv0".indexOf(letter);
        if (known >= 0) {
            unescaped.writeByte("\007\b\033\f\n\r\t\013\0".charAt(known));
            return;
        }
        // As in ClickHouse, a backslash that escapes nothing special stays.
        if ("\\'\"`/=".indexOf(letter) < 0 && (letter < 0 || letter >= ' ')) {
            unescaped.writeByte(BACKSLASH);
        }
        unescaped.writeByte(letter);
    }
}
