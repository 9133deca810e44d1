package dev.pando.query.internal.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.text.Quoting;
import dev.pando.query.internal.format.scan.ByteWords;
import dev.pando.query.internal.format.scan.TextBuffer;
import dev.pando.query.internal.value.Digits;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Function;

/** Cuts a run of JSON into tokens. After a string or a word, its text is {@code value[from..to)}. */
final class JsonScanner {
    private static final int MAX_DEPTH = 1000;

    /** The run has ended inside a value, and the input has not. */
    static final class CutShort extends RuntimeException {
        private static final long serialVersionUID = 1;

        CutShort() {
            super(null, null, false, false);
        }
    }

    final byte[] text;
    private final int end;
    private final boolean isLast;
    private final ByteWriter unescaped = new ByteWriter();
    int position;
    byte[] value;
    int from;
    int to;

    JsonScanner(byte[] text, int start, int end, boolean isLast) {
        this.text = text;
        this.value = text;
        this.position = start;
        this.end = end;
        this.isLast = isLast;
    }

    /** Runs a step at the start of a buffer, again with more text while that is too short, and consumes what it read. */
    static <T> T consume(TextBuffer buffer, Function<JsonScanner, T> step) throws IOException {
        while (true) {
            JsonScanner scanner = new JsonScanner(buffer.bytes(), buffer.start(), buffer.end(), buffer.isAtEnd());
            try {
                T result = step.apply(scanner);
                buffer.consume(scanner.position);
                return result;
            } catch (CutShort e) {
                buffer.fill();
            } catch (PandoException e) {
                throw e.withContext("Line " + buffer.lineAt(scanner.position));
            }
        }
    }

    /** Passes over white space, and returns whether the run has more. */
    boolean skipSpace() {
        while (position < end
                && text[position] <= ' '
                && (text[position] == ' ' || (text[position] >= '\t' && text[position] <= '\r'))) {
            position++;
        }
        return position < end;
    }

    /** Returns whether only white space is left of the whole input. */
    boolean isAtEnd() {
        if (!skipSpace() && !isLast) {
            throw new CutShort();
        }
        return position == end;
    }

    /** Returns the first byte of the next token. */
    byte peek() {
        int at = position;
        return at < end && text[at] > ' ' ? text[at] : peekAfterSpace();
    }

    private byte peekAfterSpace() {
        if (!skipSpace()) {
            throw ended();
        }
        return text[position];
    }

    /** Passes over some bytes if they are next. */
    boolean acceptExactly(byte[] expected) {
        peek();
        int at = position;
        if (expected.length > end - at) {
            return false;
        }
        for (int i = 0; i < expected.length; i++) {
            if (text[at + i] != expected[i]) {
                return false;
            }
        }
        position = at + expected.length;
        return true;
    }

    boolean accept(char token) {
        boolean found = peek() == token;
        position += found ? 1 : 0;
        return found;
    }

    void expect(char token) {
        if (!accept(token)) {
            throw expected(Character.toString(token));
        }
    }

    /** Enters an array or an object, and returns whether it has a first item. */
    boolean open(char opening) {
        expect(opening);
        return !accept(closingOf(opening));
    }

    /** After an item of an array or an object, returns whether there is another. A last comma is let pass. */
    boolean hasNext(char opening) {
        if (accept(',')) {
            return !accept(closingOf(opening));
        }
        if (!accept(closingOf(opening))) {
            throw expected("a comma or " + closingOf(opening));
        }
        return false;
    }

    boolean acceptNull() {
        if (peek() != 'n') {
            return false;
        }
        int start = position;
        readWord();
        position = isWord("null") ? position : start;
        return position > start;
    }

    void readKey() {
        readString();
        expect(':');
    }

    void readString() {
        if (!accept('"')) {
            throw expected("a string in double quotes");
        }
        int start = position;
        int at = findSpecial(start);
        if (text[at] == '"') {
            setValue(text, start, at);
        } else {
            unescaped.truncate(0);
            for (; text[at] != '"'; at = findSpecial(start)) {
                unescaped.write(text, start, at - start);
                start = readEscape(at + 1);
            }
            unescaped.write(text, start, at - start);
            setValue(unescaped.array(), 0, unescaped.size());
        }
        position = at + 1;
    }

    /** Reads a number, true, false or null, or the NaN and Infinity that Python writes. */
    void readWord() {
        byte first = peek();
        int at = position;
        while (at < end && isInWord(text[at])) {
            at++;
        }
        if (at == end && !isLast) {
            throw new CutShort();
        }
        setValue(text, position, at);
        boolean isNumber = Digits.isDigit(first) || first == '-' || first == '+' || first == '.';
        if (!isNumber
                && !isWord("null")
                && !isWord("true")
                && !isWord("false")
                && !isWord("nan")
                && !isWord("inf")
                && !isWord("infinity")) {
            throw expected("a value");
        }
        position = at;
    }

    boolean isWord(String lowerCase) {
        return Digits.spells(value, from, to, lowerCase);
    }

    /** Passes over any value, and takes its text as it is written. */
    void skipValue() {
        peek();
        int start = position;
        skipValue(0);
        setValue(text, start, position);
    }

    byte[] toBytes() {
        return Arrays.copyOfRange(value, from, to);
    }

    String toText() {
        return new String(value, from, to - from, UTF_8);
    }

    PandoException expected(String what) {
        int stop = ByteWords.lineEnd(text, position, Math.min(end, position + 20));
        return new PandoException(
                ErrorCode.CANNOT_PARSE_INPUT_ASSERTION_FAILED,
                "Expected %s before %s"
                        .formatted(what, Quoting.string(new String(text, position, stop - position, UTF_8))));
    }

    private void skipValue(int depth) {
        byte first = peek();
        if (first == '"') {
            skipString();
        } else if (first != '[' && first != '{') {
            readWord();
        } else if (depth == MAX_DEPTH) {
            throw new PandoException(ErrorCode.TOO_DEEP_RECURSION, "The JSON is nested deeper than " + MAX_DEPTH);
        } else {
            for (boolean more = open((char) first); more; more = hasNext((char) first)) {
                if (first == '{') {
                    skipString();
                    expect(':');
                }
                skipValue(depth + 1);
            }
        }
    }

    private void skipString() {
        expect('"');
        int at = findSpecial(position);
        while (text[at] != '"') {
            at = findSpecial(Math.min(end, at + 2));
        }
        position = at + 1;
    }

    /** Returns the position of the next quote or backslash. */
    private int findSpecial(int start) {
        int at = ByteWords.find(text, start, end, (byte) '"', (byte) '\\');
        while (at < end && text[at] == '\n') {
            at = ByteWords.find(text, at + 1, end, (byte) '"', (byte) '\\');
        }
        if (at == end) {
            throw isLast
                    ? new PandoException(ErrorCode.CANNOT_PARSE_QUOTED_STRING, "The quote is never closed")
                    : new CutShort();
        }
        return at;
    }

    /** Reads what follows a backslash, and returns where that ends. */
    private int readEscape(int at) {
        int known = "\"\\/'bfnrt".indexOf(byteAt(at));
        if (known >= 0) {
            unescaped.writeByte("\"\\/'\b\f\n\r\t".charAt(known));
            return at + 1;
        }
        int point = unitAt(at);
        boolean isPair = Character.isHighSurrogate((char) point)
                && byteAt(at + 5) == '\\'
                && Character.isLowSurrogate(unitAt(at + 6));
        if (!isPair && Character.isSurrogate((char) point)) {
            throw new PandoException(ErrorCode.CANNOT_PARSE_ESCAPE_SEQUENCE, "A string has half of a surrogate pair");
        }
        point = isPair ? Character.toCodePoint((char) point, unitAt(at + 6)) : point;
        int following = point < 0x80 ? 0 : point < 0x800 ? 1 : isPair ? 3 : 2;
        unescaped.writeByte(following == 0 ? point : (0xFF80 >> following) | (point >> (6 * following)));
        for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
            unescaped.writeByte(0x80 | ((point >> shift) & 0x3F));
        }
        return at + (isPair ? 11 : 5);
    }

    private char unitAt(int at) {
        int unit = 0;
        for (int digit = at + 1; digit <= at + 4; digit++) {
            if (byteAt(at) != 'u' || !HexFormat.isHexDigit(byteAt(digit))) {
                throw new PandoException(
                        ErrorCode.CANNOT_PARSE_ESCAPE_SEQUENCE,
                        "A string has an escape that JSON lacks; a backslash is written twice");
            }
            unit = unit * 16 + HexFormat.fromHexDigit(text[digit]);
        }
        return (char) unit;
    }

    private int byteAt(int at) {
        if (at >= end) {
            throw ended();
        }
        return text[at] & 0xFF;
    }

    private RuntimeException ended() {
        return isLast
                ? new PandoException(ErrorCode.CANNOT_READ_ALL_DATA, "The data ends inside an array or an object")
                : new CutShort();
    }

    private void setValue(byte[] bytes, int start, int stop) {
        value = bytes;
        from = start;
        to = stop;
    }

    private static boolean isInWord(byte next) {
        return next <= '9' ? next > ' ' && next != ',' && next != '"' : next != ']' && next != '}' && next != ':';
    }

    private static char closingOf(char opening) {
        return opening == '[' ? ']' : '}';
    }
}
