package dev.pando.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.query.internal.parser.LocatedStatement;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.DefinitionStatement;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.Statement;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/**
 * What the driver must know of a statement before it runs.
 *
 * @param isWrite whether it is certain to change something and return no rows
 * @param isRead whether it only returns rows
 * @param plainInsert present for {@code INSERT INTO t VALUES (?, ..., ?)}, whose batches need no SQL
 */
record StatementShape(
        String sql, int parameterCount, boolean isWrite, boolean isRead, Optional<Statement.InsertData> plainInsert) {
    private static final Pattern ONLY_MARKS = Pattern.compile("\\s*+\\(\\s*+\\?(?:\\s*+,\\s*+\\?)*+\\s*+\\)[\\s;]*+");

    static StatementShape of(String sql) {
        byte[] text = sql.getBytes(UTF_8);
        AtomicInteger marks = new AtomicInteger();
        LocatedStatement located = SqlParser.DEFAULT
                .withMaxBytes(Math.max(1, text.length))
                .withParameters(parameter -> {
                    marks.addAndGet(parameter instanceof ExpressionNode.Placeholder ? 1 : 0);
                    return parameter instanceof ExpressionNode.NamedParameter named
                                    && named.type().name().equals("Identifier")
                            ? ExpressionNode.Identifier.of(named.name())
                            : parameter;
                })
                .statement(text, 0, text.length);
        Statement statement = located.parsed().statement();
        if (statement instanceof Statement.InsertData insert
                && insert.format().equalsIgnoreCase(Statement.InsertData.VALUES)) {
            String rows = new String(text, located.dataStart(), located.dataEnd() - located.dataStart(), UTF_8);
            boolean isPlain = marks.get() == 0
                    && located.parsed().settings().isEmpty()
                    && !sql.contains("{")
                    && ONLY_MARKS.matcher(rows).matches();
            return new StatementShape(
                    sql,
                    marks.get() + marksIn(rows),
                    /* isWrite= */ true,
                    /* isRead= */ false,
                    isPlain ? Optional.of(insert) : Optional.empty());
        }
        boolean isWrite = statement.isInsert()
                || statement instanceof Statement.Delete
                || statement instanceof DefinitionStatement;
        return new StatementShape(
                sql, marks.get(), isWrite && located.parsed().cluster() == null, statement.isRead(), Optional.empty());
    }

    /** Counts the question marks that stand where a value starts, which that of {@code a ? b : c} does not. */
    private static int marksIn(String rows) {
        int marks = 0;
        boolean isInString = false;
        char previous = '(';
        for (int at = 0; at < rows.length(); at++) {
            char letter = rows.charAt(at);
            at += isInString && letter == '\\' ? 1 : 0;
            isInString ^= letter == '\'';
            marks += !isInString && letter == '?' && "([,+-*/%|=<>:?".indexOf(previous) >= 0 ? 1 : 0;
            previous = Character.isWhitespace(letter) ? previous : letter;
        }
        return marks;
    }
}
