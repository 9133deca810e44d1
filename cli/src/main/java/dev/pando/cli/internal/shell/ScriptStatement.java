package dev.pando.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.parser.LocatedStatement;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.Statement;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/**
 * One statement of a script.
 *
 * @param sql its text, without any rows
 * @param rows present for an INSERT that takes rows in a format
 */
record ScriptStatement(String sql, ParsedStatement parsed, Optional<InputStream> rows) {
    /** Returns a statement that Pando has put together itself. */
    static ScriptStatement of(String sql) {
        return new ScriptStatement(sql, SqlParser.DEFAULT.statement(sql), Optional.empty());
    }

    /** Takes the statement after {@code from}. An INSERT that has no rows in the script takes {@code otherRows}. */
    static ScriptStatement at(byte[] script, int from, LocatedStatement located, Optional<InputStream> otherRows) {
        String sql = decode(ByteBuffer.wrap(script, from, located.dataStart() - from));
        if (!(located.parsed().statement() instanceof Statement.InsertData)) {
            return new ScriptStatement(sql, located.parsed(), Optional.empty());
        }
        InputStream rows = located.hasRows(script)
                ? new ByteArrayInputStream(script, located.dataStart(), located.dataEnd() - located.dataStart())
                : otherRows.orElseThrow(() -> new PandoException(
                        ErrorCode.NO_DATA_TO_INSERT, "The INSERT has no rows; put them after it, or use FROM INFILE"));
        return new ScriptStatement(sql.strip().replaceFirst(";$", ""), located.parsed(), Optional.of(rows));
    }

    private static String decode(ByteBuffer text) {
        try {
            return UTF_8.newDecoder().decode(text).toString();
        } catch (CharacterCodingException e) {
            throw new PandoException(
                    ErrorCode.SYNTAX_ERROR,
                    "The statement is not in UTF-8; convert it, or write such bytes as \\xNN",
                    e);
        }
    }
}
