package dev.pando.query.internal.function.json;

import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.query.internal.value.Digits;
import java.util.Arrays;

/**
 * Steps through the JSON documents in one array of bytes. A value is known by the position of its first byte. Only
 * {@link #root} checks anything, so the other methods take positions inside a document that it accepted.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or printed.
record JsonText(byte[] bytes) {
    static final int ABSENT = -1;
    private static final int MOST_DEPTH = 256;

    /** Returns the value that a range holds, or {@link #ABSENT} if that is not exactly one valid value. */
    int root(int from, int to) {
        int start = skipSpaces(from, to);
        int end = check(start, to, 0);
        return end != ABSENT && skipSpaces(end, to) == to ? start : ABSENT;
    }

    private int check(int at, int to, int depth) {
        if (at >= to || depth > MOST_DEPTH) {
            return ABSENT;
        }
        return switch (bytes[at]) {
            case '{', '[' -> checkContainer(at, to, depth);
            case '"' -> checkString(at, to);
            case 't' -> checkWord(at, to, "true");
            case 'f' -> checkWord(at, to, "false");
            case 'n' -> checkWord(at, to, "null");
            default -> checkNumber(at, to);
        };
    }

    private int checkContainer(int at, int to, int depth) {
        int close = bytes[at] + 2;
        int position = skipSpaces(at + 1, to);
        if (has(position, to, close)) {
            return position + 1;
        }
        while (true) {
            if (close == '}') {
                position = has(position, to, '"') ? checkString(position, to) : ABSENT;
                if (position == ABSENT || !has(skipSpaces(position, to), to, ':')) {
                    return ABSENT;
                }
                position = skipSpaces(skipSpaces(position, to) + 1, to);
            }
            position = check(position, to, depth + 1);
            if (position == ABSENT) {
                return ABSENT;
            }
            position = skipSpaces(position, to);
            if (!has(position, to, ',')) {
                return has(position, to, close) ? position + 1 : ABSENT;
            }
            position = skipSpaces(position + 1, to);
        }
    }

    /** Returns the end of the string that starts at a quote, or {@link #ABSENT}. */
    int checkString(int at, int to) {
        int position = at + 1;
        while (position < to && (bytes[position] & 0xFF) >= ' ') {
            byte next = bytes[position++];
            if (next == '"') {
                return position;
            }
            if (next == '\\') {
                if (position == to
                        || "\"\\/bfnrtu".indexOf(bytes[position]) < 0
                        || (bytes[position] == 'u' && (position + 4 >= to || unit(position + 1) < 0))) {
                    return ABSENT;
                }
                position++;
            }
        }
        return ABSENT;
    }

    int checkWord(int at, int to, String word) {
        for (int i = 0; i < word.length(); i++) {
            if (!has(at + i, to, word.charAt(i))) {
                return ABSENT;
            }
        }
        return at + word.length();
    }

    /** Returns the end of the number that starts at a position, or {@link #ABSENT}. */
    int checkNumber(int at, int to) {
        int position = has(at, to, '-') ? at + 1 : at;
        position = has(position, to, '0') ? position + 1 : checkDigits(position, to);
        if (position != ABSENT && has(position, to, '.')) {
            position = checkDigits(position + 1, to);
        }
        if (position != ABSENT && (has(position, to, 'e') || has(position, to, 'E'))) {
            position = checkDigits(position + (has(position + 1, to, '+') || has(position + 1, to, '-') ? 2 : 1), to);
        }
        return position;
    }

    private int checkDigits(int at, int to) {
        int position = at;
        while (position < to && Digits.isDigit(bytes[position])) {
            position++;
        }
        return position == at ? ABSENT : position;
    }

    private boolean has(int at, int to, int character) {
        return at < to && bytes[at] == character;
    }

    int skipSpaces(int at, int to) {
        int position = at;
        while (position < to
                && (bytes[position] == ' '
                        || bytes[position] == '\n'
                        || bytes[position] == '\t'
                        || bytes[position] == '\r')) {
            position++;
        }
        return position;
    }

    /** Returns a value's first byte, or 0 if it is absent. */
    int kind(int value) {
        return value == ABSENT ? 0 : bytes[value];
    }

    boolean isContainer(int value) {
        return kind(value) == '{' || kind(value) == '[';
    }

    /** Returns the end of a value; {@code to} is the end of its document. */
    int end(int value, int to) {
        return check(value, to, 0);
    }

    /** Returns the first element of an array, or the first key of an object. */
    int first(int container) {
        if (!isContainer(container)) {
            return ABSENT;
        }
        int position = skipSpaces(container + 1, bytes.length);
        return bytes[position] == bytes[container] + 2 ? ABSENT : position;
    }

    /** Returns the value that goes with a key of an object, or an array's element itself. */
    int valueOf(int item) {
        if (item == ABSENT || bytes[item] != '"') {
            return item;
        }
        int after = skipSpaces(end(item, bytes.length), bytes.length);
        return bytes[after] == ':' ? skipSpaces(after + 1, bytes.length) : item;
    }

    /** Returns the element or key that follows one. */
    int next(int item) {
        int after = skipSpaces(end(valueOf(item), bytes.length), bytes.length);
        return bytes[after] == ',' ? skipSpaces(after + 1, bytes.length) : ABSENT;
    }

    int size(int container) {
        int size = 0;
        for (int item = first(container); item != ABSENT; item = next(item)) {
            size++;
        }
        return size;
    }

    /** Returns an element or key by its position, which counts from 1, or back from the end if it is negative. */
    int item(int container, long position) {
        long skipped = position < 0 ? size(container) + position : position - 1;
        int item = skipped < 0 ? ABSENT : first(container);
        for (; skipped > 0 && item != ABSENT; skipped--) {
            item = next(item);
        }
        return item;
    }

    /** Returns an object's key by its name. */
    int key(int object, byte[] name, int from, int to, ByteWriter scratch) {
        for (int key = kind(object) == '{' ? first(object) : ABSENT; key != ABSENT; key = next(key)) {
            scratch.truncate(0);
            unescape(key, scratch);
            if (Arrays.equals(scratch.array(), 0, scratch.size(), name, from, to)) {
                return key;
            }
        }
        return ABSENT;
    }

    /** Writes the characters of a string. */
    void unescape(int string, ByteWriter out) {
        int position = string + 1;
        while (bytes[position] != '"') {
            int start = position;
            while (bytes[position] != '"' && bytes[position] != '\\') {
                position++;
            }
            out.write(bytes, start, position - start);
            if (bytes[position] == '\\') {
                position = writeEscaped(position + 1, out);
            }
        }
    }

    private int writeEscaped(int at, ByteWriter out) {
        if (bytes[at] != 'u') {
            int control = "bfnrt".indexOf(bytes[at]);
            out.writeByte(control < 0 ? bytes[at] : "\b\f\n\r\t".charAt(control));
            return at + 1;
        }
        char unit = (char) unit(at + 1);
        boolean isPair = Character.isHighSurrogate(unit)
                && bytes[at + 5] == '\\'
                && bytes[at + 6] == 'u'
                && Character.isLowSurrogate((char) unit(at + 7));
        int point = isPair ? Character.toCodePoint(unit, (char) unit(at + 7)) : unit;
        int following = point < 0x80 ? 0 : (point < 0x800 ? 1 : (point < 0x10000 ? 2 : 3));
        out.writeByte(following == 0 ? point : (0xFF80 >> following) | (point >> (6 * following)));
        for (int i = following - 1; i >= 0; i--) {
            out.writeByte(0x80 | ((point >> (6 * i)) & 0x3F));
        }
        return at + (isPair ? 11 : 5);
    }

    /** Returns four hexadecimal digits as a number, which is negative if they are not. */
    private int unit(int at) {
        int unit = 0;
        for (int i = at; i < at + 4; i++) {
            unit = (unit << 4) | Character.digit(bytes[i], 16);
        }
        return unit;
    }

    /** Returns whether a number has neither a point nor an exponent. */
    boolean isWhole(int number, int end) {
        return checkDigits(bytes[number] == '-' ? number + 1 : number, end) == end;
    }
}
