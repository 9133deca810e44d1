package dev.pando.query.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement, less the clauses that {@link ParsedStatement} holds for all of them. */
public sealed interface Statement
        permits DefinitionStatement,
                MaintenanceStatement,
                InspectionStatement,
                SystemStatement,
                Statement.Select,
                Statement.InsertData,
                Statement.InsertFile,
                Statement.InsertSelect,
                Statement.Delete,
                Statement.SetSettings,
                Statement.Use {

    default boolean isInsert() {
        return this instanceof InsertData || this instanceof InsertFile || this instanceof InsertSelect;
    }

    /** Returns whether it only gives rows, and changes nothing, not even its session. */
    default boolean isRead() {
        return this instanceof Select || this instanceof InspectionStatement;
    }

    /** A query on its own. */
    record Select(QueryNode query) implements Statement {}

    /** An INSERT whose rows follow it. No columns means all of them; the format of VALUES is {@code Values}. */
    record InsertData(QualifiedName table, List<String> columns, String format) implements Statement {
        /** The format that the keyword VALUES stands for. */
        public static final String VALUES = "Values";

        public InsertData {
            columns = List.copyOf(columns);
        }
    }

    /** {@code INSERT INTO table (columns) FROM INFILE 'path'}. Without a format, the file tells it. */
    record InsertFile(
            QualifiedName table,
            List<String> columns,
            FileClause file,
            @Nullable String format) implements Statement {
        public InsertFile {
            columns = List.copyOf(columns);
        }
    }

    /** {@code INSERT INTO table (columns) query}. No columns means all of them. */
    record InsertSelect(QualifiedName table, List<String> columns, QueryNode query) implements Statement {
        public InsertSelect {
            columns = List.copyOf(columns);
        }
    }

    /** {@code DELETE FROM table IN PARTITION partition WHERE where}. */
    record Delete(QualifiedName table, @Nullable PartitionNode partition, ExpressionNode where) implements Statement {}

    /** {@code SET name = value, ...}. */
    record SetSettings(List<SettingNode> settings) implements Statement {
        public SetSettings {
            settings = List.copyOf(settings);
        }
    }

    /** {@code USE database}. */
    record Use(String database) implements Statement {}
}
