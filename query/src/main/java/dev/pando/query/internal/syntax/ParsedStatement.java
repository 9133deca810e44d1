package dev.pando.query.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement with the clauses that say where and how to run it, wherever in the text they stood.
 *
 * @param cluster the name after ON CLUSTER, with its macros unexpanded
 * @param settings for this statement alone, in the order written. They include those that end the query of a SELECT,
 *     INSERT, EXPLAIN or CREATE TABLE, but not a table's own or those stored in a view.
 * @param format of the result; the format of an INSERT's data is {@link Statement.InsertData#format}
 * @param outfile where the result goes, in place of the client
 */
public record ParsedStatement(
        Statement statement,
        @Nullable String cluster,
        List<SettingNode> settings,
        @Nullable String format,
        @Nullable FileClause outfile) {
    public ParsedStatement {
        settings = List.copyOf(settings);
    }

    static ParsedStatement of(Statement statement) {
        return new ParsedStatement(statement, null, List.of(), null, null);
    }
}
