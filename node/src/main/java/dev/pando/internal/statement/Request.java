package dev.pando.internal.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.parser.LocatedStatement;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.InspectionStatement;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.Statement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.stream.IntStream;

/**
 * One statement to run.
 *
 * @param data the rows of an INSERT; it is not closed
 * @param parameters the values that the statement's text has not taken, for the question marks in its rows
 */
public record Request(ParsedStatement statement, InputStream data, Parameters parameters) {
    /** How much of a stream is enough to parse its statement, or to know that it is too long. */
    private static final int PREFIX_BYTES = SqlParser.DEFAULT_MAX_BYTES + 1024;

    public static Request of(ParsedStatement statement) {
        return new Request(statement, InputStream.nullInputStream(), new Parameters());
    }

    /** Parses a statement whose text includes its rows, if it has any. */
    public static Request parse(String sql, Parameters parameters) {
        byte[] text = sql.getBytes(UTF_8);
        return of(text, parameters.parser().statement(text, 0, text.length), InputStream.nullInputStream(), parameters);
    }

    /** Parses the statement at the start of a stream, and leaves its rows to be read as they come. */
    public static Request read(InputStream source) throws IOException {
        byte[] prefix = source.readNBytes(PREFIX_BYTES);
        Parameters none = new Parameters();
        LocatedStatement located = none.parser().statement(prefix, 0, prefix.length);
        if (prefix.length == PREFIX_BYTES && !(located.parsed().statement() instanceof Statement.InsertData)) {
            throw new PandoException(
                    ErrorCode.SYNTAX_ERROR,
                    "A statement may have at most %d bytes".formatted(SqlParser.DEFAULT_MAX_BYTES));
        }
        return new Request(located.parsed(), new SequenceInputStream(inlineRows(prefix, located), source), none);
    }

    /** Returns a statement of a text. An INSERT with no rows of its own takes them from {@code otherRows}. */
    public static Request of(byte[] text, LocatedStatement located, InputStream otherRows, Parameters parameters) {
        boolean hasRows = IntStream.range(located.dataStart(), located.dataEnd())
                .anyMatch(at -> text[at] != ';' && (text[at] < 0 || text[at] > ' '));
        return new Request(located.parsed(), hasRows ? inlineRows(text, located) : otherRows, parameters);
    }

    /** Returns whether the statement changes nothing, not even its session. */
    public boolean isReadOnly() {
        Statement kind = statement.statement();
        return kind instanceof Statement.Select || kind instanceof InspectionStatement;
    }

    private static InputStream inlineRows(byte[] text, LocatedStatement located) {
        return new ByteArrayInputStream(text, located.dataStart(), located.dataEnd() - located.dataStart());
    }
}
