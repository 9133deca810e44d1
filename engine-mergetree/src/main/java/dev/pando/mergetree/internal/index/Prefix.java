package dev.pando.mergetree.internal.index;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.StringType;
import java.util.Arrays;

/** The bytes with which every string that a test accepts must start. */
final class Prefix {
    private final byte[] bytes;
    private final boolean isSufficient;

    Prefix(byte[] bytes, boolean isSufficient) {
        this.bytes = bytes;
        this.isSufficient = isSufficient;
    }

    /** Returns what comes before the first wildcard of a LIKE pattern. */
    static Prefix ofPattern(byte[] pattern) {
        ByteWriter literal = new ByteWriter();
        int position = 0;
        for (; position < pattern.length && pattern[position] != '%' && pattern[position] != '_'; position++) {
            if (pattern[position] == '\\') {
                if (position + 1 == pattern.length || "%_\\".indexOf(pattern[position + 1]) < 0) {
                    break;
                }
                position++;
            }
            literal.writeByte(pattern[position]);
        }
        return new Prefix(literal.toByteArray(), position == pattern.length - 1 && pattern[position] == '%');
    }

    boolean isEmpty() {
        return bytes.length == 0;
    }

    /** Returns whether the test accepts every string that starts so. */
    boolean isSufficient() {
        return isSufficient;
    }

    /** Returns the strings that start with these bytes. */
    Range range() {
        int length = bytes.length;
        while (length > 0 && bytes[length - 1] == (byte) 0xFF) {
            length--;
        }
        if (length == 0) {
            return Range.above(valueOf(bytes), true);
        }
        byte[] limit = Arrays.copyOf(bytes, length);
        limit[length - 1]++;
        return new Range(valueOf(bytes), true, valueOf(limit), false);
    }

    private static Value valueOf(byte[] text) {
        return new Value(new BytesColumn(StringType.STRING, text, new int[] {0, text.length}, 1), 0);
    }
}
