package dev.pando.internal.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.setting.Settings;
import dev.pando.query.internal.parser.LocatedStatement;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.Statement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;

/**
 * One statement to run.
 *
 * @param data the rows of an INSERT; it is not closed
 * @param parameters the values that the statement's text has not taken, for the question marks in its rows
 * @param text the statement without its rows, for the system tables
 * @param id the client's {@code query_id}, or empty
 */
public record Request(ParsedStatement statement, InputStream data, Parameters parameters, String text, String id) {
    /** How much more of a stream than the limit is enough to parse its statement, or to know that it is too long. */
    private static final int SPARE_BYTES = 1024;

    /** Parses a statement whose text includes its rows, if it has any. */
    public static Request parse(String sql, Parameters parameters) {
        byte[] text = sql.getBytes(UTF_8);
        return of(
                text,
                0,
                parameters.parser().statement(text, 0, text.length),
                InputStream.nullInputStream(),
                parameters);
    }

    /** Parses an INSERT whose rows are not in its text. */
    public static Request load(String insert, Parameters parameters, InputStream rows) {
        byte[] text = insert.getBytes(UTF_8);
        LocatedStatement located = parameters.parser().statement(text, 0, text.length);
        if (!(located.parsed().statement() instanceof Statement.InsertData)
                || located.dataStart() < located.dataEnd()) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "Loading needs an INSERT that ends in the name of a format");
        }
        return of(text, 0, located, rows, parameters);
    }

    /** Parses the statement at the start of a stream, and leaves its rows to be read as they come. */
    public static Request read(InputStream source, Settings settings) throws IOException {
        Parameters parameters = new Parameters(settings);
        byte[] prefix = source.readNBytes(parameters.maxQueryBytes() + SPARE_BYTES);
        LocatedStatement located = parameters.parser().statement(prefix, 0, prefix.length);
        if (prefix.length == parameters.maxQueryBytes() + SPARE_BYTES
                && !(located.parsed().statement() instanceof Statement.InsertData)) {
            throw new PandoException(
                    ErrorCode.SYNTAX_ERROR,
                    "A statement may have at most %d bytes (max_query_size)".formatted(parameters.maxQueryBytes()));
        }
        return new Request(
                located.parsed(),
                new SequenceInputStream(inlineRows(prefix, located), source),
                parameters,
                text(prefix, 0, located),
                "");
    }

    /** Returns the statement that starts at {@code from}. An INSERT with no rows of its own takes them from {@code otherRows}. */
    public static Request of(
            byte[] text, int from, LocatedStatement located, InputStream otherRows, Parameters parameters) {
        return new Request(
                located.parsed(),
                located.hasRows(text) ? inlineRows(text, located) : otherRows,
                parameters,
                text(text, from, located),
                "");
    }

    public Request withId(String queryId) {
        return new Request(statement, data, parameters, text, queryId);
    }

    /** Returns whether the statement may change more than its session. */
    public boolean changesNode() {
        return !statement.statement().isRead()
                && !(statement.statement() instanceof Statement.SetSettings)
                && !(statement.statement() instanceof Statement.Use);
    }

    private static InputStream inlineRows(byte[] text, LocatedStatement located) {
        return new ByteArrayInputStream(text, located.dataStart(), located.dataEnd() - located.dataStart());
    }

    private static String text(byte[] source, int from, LocatedStatement located) {
        return new String(source, from, located.dataStart() - from, UTF_8).strip();
    }
}
