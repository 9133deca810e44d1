package dev.pando.query.internal.format.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.LoadedBlock;
import dev.pando.query.internal.format.RowCollector;
import dev.pando.query.internal.format.inference.Sample;
import dev.pando.query.internal.format.scan.TextBuffer;
import dev.pando.query.internal.format.scan.TextEncoding;
import dev.pando.query.internal.value.Literals;
import dev.pando.query.internal.value.ValueParser;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code (1, 'a'), (2, 'b')}. A value that is no literal of its column's type is computed as an expression. */
final class ValuesReader implements Format.Reader {
    private static final int INCOMPLETE = -1;

    private final TextBuffer buffer;
    private final List<Field> columns;
    private final FormatContext context;
    private final List<ValueParser> parsers;
    /** The positions of a row's opening parenthesis, and of the comma or parenthesis after each value. */
    private final int[] separators;

    private int closing;
    private long rowsRead;
    private boolean isAfterSemicolon;

    ValuesReader(InputStream source, List<Field> columns, FormatContext context) {
        this.buffer = new TextBuffer(source);
        this.columns = columns;
        this.context = context;
        this.parsers = columns.stream()
                .map(column ->
                        ValueParser.literal(column.type(), context.query().zone(), ValueParser.Mode.STRICT))
                .toList();
        this.separators = new int[columns.size() + 1];
    }

    /** Tells the columns from the rows in the first megabyte. */
    static List<Field> inferColumns(InputStream source, FormatContext context) throws IOException {
        byte[] text = TextEncoding.asUtf8(source).readNBytes(1 << 20);
        Sample sample = new Sample(context, false);
        int open = Literals.skipSpaces(text, 0, text.length);
        while (open < text.length && text[open] == '(' && sample.wantsRow(open)) {
            int close = Literals.end(text, open + 1, text.length, ')');
            List<byte[]> values = close == text.length ? List.of() : Sample.split(text, open + 1, close, ',');
            for (int i = 0; i < values.size(); i++) {
                sample.addLiteral(sample.column(Sample.defaultName(i)), values.get(i));
            }
            open = Literals.skipSpaces(text, close + 1, text.length);
            open = open < text.length && text[open] == ',' ? Literals.skipSpaces(text, open + 1, text.length) : open;
        }
        return sample.unnamedFields();
    }

    @Override
    public @Nullable LoadedBlock next() throws IOException {
        while (!buffer.isAtEnd()) {
            context.query().checkNotCancelled();
            buffer.fill();
            RowCollector collector = new RowCollector(columns, 16, context.query());
            int position = buffer.start();
            for (int next = readRow(position, collector); next != INCOMPLETE; next = readRow(position, collector)) {
                position = next;
            }
            buffer.consume(position);
            LoadedBlock block = collector.build();
            if (block.rows().rowCount() > 0) {
                return block;
            }
        }
        return null;
    }

    /** Returns the position after the next row, or {@link #INCOMPLETE} if the window holds no more whole rows. */
    private int readRow(int from, RowCollector collector) {
        byte[] text = buffer.bytes();
        int open = skipBlanks(from);
        while (open < buffer.end() && (text[open] == ',' || text[open] == ';')) {
            isAfterSemicolon |= text[open] == ';';
            open = skipBlanks(open + 1);
        }
        if (open >= buffer.end() - (buffer.isAtEnd() ? 0 : 1)) {
            return INCOMPLETE;
        }
        if (text[open] != '(' || isAfterSemicolon) {
            throw error(
                    ErrorCode.CANNOT_PARSE_INPUT_ASSERTION_FAILED,
                    open,
                    isAfterSemicolon ? "Text follows the semicolon" : "Expected ( to start a row");
        }
        if (!split(open)) {
            if (buffer.isAtEnd()) {
                throw error(ErrorCode.SYNTAX_ERROR, open, "The row, or a quote in it, is never closed");
            }
            return INCOMPLETE;
        }
        for (int column = 0; column < columns.size(); column++) {
            readValue(column, collector);
        }
        collector.endRow();
        rowsRead++;
        return closing + 1;
    }

    /** Finds the separators of the row that opens at {@code open}. Returns false if the window ends first. */
    private boolean split(int open) {
        byte[] text = buffer.bytes();
        separators[0] = open;
        int values = 0;
        int depth = 0;
        for (int at = skipBlanks(open + 1); at < buffer.end(); at = skipBlanks(at + 1)) {
            byte next = text[at];
            if (next == '\'') {
                at = closingQuote(at);
            } else if (next == '(' || next == '[' || next == '{') {
                depth++;
            } else if (depth > 0) {
                depth -= next == ')' || next == ']' || next == '}' ? 1 : 0;
            } else if (next == ',' || next == ')') {
                if (values < columns.size()) {
                    separators[++values] = at;
                } else if (next == ',' || skipBlanks(separators[values] + 1) != at) {
                    throw error(ErrorCode.SYNTAX_ERROR, at, "The row has more than %d values".formatted(values));
                }
                if (next == ')' && values < columns.size()) {
                    throw error(
                            ErrorCode.SYNTAX_ERROR,
                            at,
                            "The row has %d of %d values, and none for column %s"
                                    .formatted(values, columns.size(), columns.get(values)));
                }
                if (next == ')') {
                    closing = at;
                    return true;
                }
            }
        }
        return false;
    }

    private void readValue(int column, RowCollector collector) {
        byte[] text = buffer.bytes();
        int from = skipBlanks(separators[column] + 1);
        int to = separators[column + 1];
        while (to > from && isSpace(text[to - 1])) {
            to--;
        }
        try {
            if (isWord(from, to, "default")) {
                collector.omit(column);
            } else if (isWord(from, to, "null")) {
                collector.appendNull(column);
            } else if (!parsers.get(column).parse(text, from, to, collector.builder(column))) {
                compute(column, from, to, collector);
            }
        } catch (PandoException e) {
            throw e.withContext("Line %d, row %d, column %d (%s)"
                    .formatted(buffer.lineAt(from), rowsRead + 1, column + 1, columns.get(column)));
        }
    }

    private void compute(int column, int from, int to, RowCollector collector) {
        context.expressions()
                .evaluate(buffer.bytes(), from, to, columns.get(column).type())
                .ifPresentOrElse(
                        value -> collector.builder(column).append(value, 0), () -> collector.appendNull(column));
    }

    private int closingQuote(int opening) {
        byte[] text = buffer.bytes();
        int at = opening + 1;
        while (at < buffer.end() && text[at] != '\'') {
            at += text[at] == '\\' ? 2 : 1;
        }
        return at;
    }

    /** Passes over spaces and comments. A comment that the window cuts short runs to its end. */
    private int skipBlanks(int from) {
        byte[] text = buffer.bytes();
        int end = buffer.end();
        int at = from;
        while (at < end) {
            if (isSpace(text[at])) {
                at++;
            } else if (text[at] == '-' && at + 1 < end && text[at + 1] == '-') {
                while (at < end && text[at] != '\n') {
                    at++;
                }
            } else if (text[at] == '/' && at + 1 < end && text[at + 1] == '*') {
                at += 3;
                while (at < end && !(text[at] == '/' && text[at - 1] == '*')) {
                    at++;
                }
                if (at++ >= end && buffer.isAtEnd()) {
                    throw error(ErrorCode.SYNTAX_ERROR, from, "A comment is never closed");
                }
            } else {
                break;
            }
        }
        return Math.min(at, end);
    }

    private static boolean isSpace(byte next) {
        return next == ' ' || (next >= '\t' && next <= '\r');
    }

    private boolean isWord(int from, int to, String lowerCase) {
        boolean matches = to - from == lowerCase.length();
        for (int i = 0; matches && i < lowerCase.length(); i++) {
            matches = (buffer.bytes()[from + i] | 0x20) == lowerCase.charAt(i);
        }
        return matches;
    }

    private PandoException error(ErrorCode code, int position, String problem) {
        return new PandoException(
                code, "Line %d, row %d: %s".formatted(buffer.lineAt(position), rowsRead + 1, problem));
    }
}
