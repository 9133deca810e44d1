package dev.pando.query.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that creates, changes or removes a database, a table or a view. */
public sealed interface DefinitionStatement extends Statement {

    /** {@code CREATE DATABASE name ENGINE = engine COMMENT 'comment'}. */
    record CreateDatabase(
            String name,
            boolean ifNotExists,
            @Nullable NamedCall engine,
            @Nullable String comment) implements DefinitionStatement {}

    /**
     * CREATE TABLE. A PRIMARY KEY written among the columns is in {@code storage}.
     *
     * @param asTable the table whose structure is copied
     * @param asSelect the query that fills the table, and gives its columns if none are declared
     * @param empty {@code EMPTY AS SELECT}: the query gives columns but no rows
     */
    record CreateTable(
            QualifiedName name,
            CreateMode mode,
            TableElements elements,
            StorageClause storage,
            @Nullable QualifiedName asTable,
            @Nullable QueryNode asSelect,
            boolean empty,
            @Nullable String comment)
            implements DefinitionStatement {}

    /** {@code CREATE VIEW name (columns) AS query}. */
    record CreateView(
            QualifiedName name,
            CreateMode mode,
            List<ColumnDeclaration> columns,
            QueryNode query,
            @Nullable String comment)
            implements DefinitionStatement {
        public CreateView {
            columns = List.copyOf(columns);
        }
    }

    /** CREATE MATERIALIZED VIEW, which writes TO {@code target} or else to a table of its own with {@code storage}. */
    record CreateMaterializedView(
            QualifiedName name,
            CreateMode mode,
            @Nullable QualifiedName target,
            TableElements elements,
            StorageClause storage,
            boolean populate,
            QueryNode query,
            @Nullable String comment)
            implements DefinitionStatement {}

    /** {@code ALTER TABLE table command, ...}. */
    record AlterTable(QualifiedName table, List<AlterCommand> commands) implements DefinitionStatement {
        public AlterTable {
            commands = List.copyOf(commands);
        }
    }

    /** {@code DROP DATABASE name}. */
    record DropDatabase(String name, boolean ifExists, boolean sync) implements DefinitionStatement {}

    /** {@code DROP TABLE a, b}, or DROP VIEW. */
    record DropTables(List<QualifiedName> tables, boolean view, boolean ifExists, boolean sync)
            implements DefinitionStatement {
        public DropTables {
            tables = List.copyOf(tables);
        }
    }

    /** DETACH TABLE or DETACH VIEW. */
    record DetachTable(QualifiedName table, boolean ifExists, boolean permanently) implements DefinitionStatement {}

    /** ATTACH TABLE or ATTACH VIEW, of one that was detached. */
    record AttachTable(QualifiedName table, boolean ifNotExists) implements DefinitionStatement {}

    /** {@code RENAME TABLE a TO b, c TO d}, in order. */
    record RenameTables(List<Renaming> renamings) implements DefinitionStatement {
        public RenameTables {
            renamings = List.copyOf(renamings);
        }
    }

    /** {@code EXCHANGE TABLES first AND second}. */
    record ExchangeTables(QualifiedName first, QualifiedName second) implements DefinitionStatement {}

    /** {@code TRUNCATE TABLE table}. */
    record TruncateTable(QualifiedName table, boolean ifExists) implements DefinitionStatement {}

    /** One {@code from TO to} of a RENAME. */
    record Renaming(QualifiedName from, QualifiedName to, boolean ifExists) {}

    /** What a CREATE does when the name is taken. REPLACE, from {@code REPLACE TABLE}, fails when it is not. */
    enum CreateMode {
        CREATE,
        IF_NOT_EXISTS,
        OR_REPLACE,
        REPLACE
    }
}
