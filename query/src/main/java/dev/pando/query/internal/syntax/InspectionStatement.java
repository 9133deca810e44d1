package dev.pando.query.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that reports on the catalog or on a query, and changes nothing. */
public sealed interface InspectionStatement extends Statement {

    /**
     * {@code SHOW listing FROM database WHERE filter LIMIT limit}.
     *
     * @param filter for {@code LIKE 'x'}, the condition {@code name LIKE 'x'}
     */
    record Show(
            Listing listing,
            @Nullable String database,
            @Nullable ExpressionNode filter,
            @Nullable ExpressionNode limit) implements InspectionStatement {}

    /** {@code SHOW COLUMNS FROM table}, with a filter and a limit as in {@link Show}. */
    record ShowColumns(
            QualifiedName table,
            @Nullable ExpressionNode filter,
            @Nullable ExpressionNode limit) implements InspectionStatement {}

    /** SHOW CREATE TABLE or SHOW CREATE VIEW. */
    record ShowCreateTable(QualifiedName table) implements InspectionStatement {}

    /** {@code SHOW CREATE DATABASE database}. */
    record ShowCreateDatabase(String database) implements InspectionStatement {}

    /** DESCRIBE of a table, a table function or a query. */
    record Describe(TableReference.Source source) implements InspectionStatement {}

    /** EXISTS TABLE, or EXISTS VIEW. */
    record ExistsTable(QualifiedName table, boolean view) implements InspectionStatement {}

    /** {@code EXISTS DATABASE database}. */
    record ExistsDatabase(String database) implements InspectionStatement {}

    /** {@code EXPLAIN kind option = 1, ... query}. */
    record Explain(ExplainKind kind, List<SettingNode> options, QueryNode query) implements InspectionStatement {
        public Explain {
            options = List.copyOf(options);
        }
    }

    /** What a SHOW lists. */
    enum Listing {
        DATABASES,
        TABLES,
        FULL_TABLES,
        FULL_TEMPORARY_TABLES,
        CLUSTERS,
        SETTINGS,
        CHANGED_SETTINGS,
        PROCESSLIST
    }

    /** What an EXPLAIN shows; PLAN unless written. */
    enum ExplainKind {
        PLAN,
        PIPELINE,
        ESTIMATE,
        SYNTAX,
        AST,
        QUERY_TREE
    }
}
