package dev.pando.query.internal.function.regex;

/** Reads code points from bytes that may not be UTF-8. */
public final class Utf8 {
    public static final int INVALID = -1;

    private Utf8() {}

    /** Returns the code point that starts with a byte outside ASCII, or {@link #INVALID}. */
    public static int decode(byte[] text, int at, int to) {
        int length = Integer.numberOfLeadingZeros(~text[at] << 24);
        if (length < 2 || length > 4 || length > to - at) {
            return INVALID;
        }
        int codePoint = text[at] & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            if (!isContinuation(text[at + i])) {
                return INVALID;
            }
            codePoint = (codePoint << 6) | (text[at + i] & 0x3F);
        }
        return codePoint <= Character.MAX_CODE_POINT && length(codePoint) == length ? codePoint : INVALID;
    }

    /** Returns the bytes that a code point takes, which is one for {@link #INVALID}. */
    public static int length(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x1_0000 ? 3 : 4;
    }

    static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }
}
