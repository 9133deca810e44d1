package dev.pando.query.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.query.internal.value.Digits;

/** Writes bytes as a JSON string. */
public record JsonStrings(boolean escapesSlashes, boolean replacesInvalidBytes) {
    private static final int LINE_SEPARATOR = 0xE280A8;

    public void write(String text, ByteWriter out) {
        byte[] bytes = text.getBytes(UTF_8);
        write(bytes, 0, bytes.length, out);
    }

    public void write(byte[] text, int from, int to, ByteWriter out) {
        out.writeByte('"');
        int written = from;
        for (int at = from; at < to; ) {
            byte next = text[at];
            int length = next >= 0 ? 1 : sequenceLength(text, at, to);
            if (next >= 0
                    ? next < ' ' || next == '"' || next == '\\' || (next == '/' && escapesSlashes)
                    : isSpecial(text, at, length)) {
                out.write(text, written, at - written);
                writeEscape(text, at, length, out);
                written = at + Math.max(1, length);
            }
            at += Math.max(1, length);
        }
        out.write(text, written, to - written);
        out.writeByte('"');
    }

    /** JavaScript takes U+2028 and U+2029 for line breaks. */
    private boolean isSpecial(byte[] text, int at, int length) {
        return length == 0
                ? replacesInvalidBytes
                : length == 3
                        && ((text[at] & 0xFF) << 16 | (text[at + 1] & 0xFF) << 8 | (text[at + 2] & 0xFE))
                                == LINE_SEPARATOR;
    }

    private static void writeEscape(byte[] text, int at, int length, ByteWriter out) {
        int known = "\"\\/\b\f\n\r\t".indexOf(text[at]);
        if (length == 0) {
            Digits.writeAscii("\357\277\275", out);
        } else if (length == 3) {
            Digits.writeAscii((text[at + 2] & 1) == 0 ? "\\u2028" : "\\u2029", out);
        } else if (known >= 0) {
            out.writeByte('\\');
            out.writeByte("\"\\/bfnrt".charAt(known));
        } else {
            Digits.writeAscii("\\u00", out);
            out.writeByte('0' + (text[at] >> 4));
            out.writeByte("0123456789ABCDEF".charAt(text[at] & 0xF));
        }
    }

    /** Returns the length of the UTF-8 sequence of several bytes that starts here, or 0 if it is not valid. */
    private static int sequenceLength(byte[] text, int at, int to) {
        int first = text[at] & 0xFF;
        int length = first < 0xC2 || first > 0xF4 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
        if (length == 0 || at + length > to) {
            return 0;
        }
        int point = first & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            if ((text[at + i] & 0xC0) != 0x80) {
                return 0;
            }
            point = point << 6 | (text[at + i] & 0x3F);
        }
        boolean isValid = length == 2
                || (length == 3
                        ? point >= 0x800 && !Character.isSurrogate((char) point)
                        : Character.isSupplementaryCodePoint(point));
        return isValid ? length : 0;
    }
}
