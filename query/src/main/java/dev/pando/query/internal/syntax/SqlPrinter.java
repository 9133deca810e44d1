package dev.pando.query.internal.syntax;

/**
 * Prints syntax trees as canonical SQL: text that parses back to an equal tree, with operators infix, as few
 * parentheses as that takes, and every name and string quoted as it needs. An INSERT is printed without its data.
 */
public final class SqlPrinter {
    private SqlPrinter() {}

    public static String print(ParsedStatement statement) {
        return new StatementPrinter(statement).print(false);
    }

    public static String print(Statement statement) {
        return print(ParsedStatement.of(statement));
    }

    public static String print(QueryNode query) {
        return QueryPrinter.query(query);
    }

    public static String print(ExpressionNode expression) {
        return ExpressionPrinter.aliased(expression);
    }

    public static String print(TypeNode type) {
        return ExpressionPrinter.type(type);
    }

    /** Prints {@code ENGINE = ...} and the clauses after it, on one line. */
    public static String print(StorageClause storage) {
        return DefinitionPrinter.storage(storage, " ");
    }

    public static String print(AlterCommand command) {
        return AlterPrinter.print(command);
    }

    /** Prints a CREATE as SHOW CREATE does: a line for each column and each clause. */
    public static String printMultiline(DefinitionStatement statement) {
        return new StatementPrinter(ParsedStatement.of(statement)).print(true);
    }

    /**
     * Returns the name of the result column for an expression: its alias, or else its calls spelled out, as in {@code
     * plus(qty, 1)}. Two different expressions may have the same name.
     */
    public static String columnName(ExpressionNode expression) {
        return ColumnNames.of(expression);
    }

    /** Returns a name as it must be written in SQL, in backquotes if it needs them. */
    public static String quoteName(String name) {
        return Quoting.name(name);
    }

    /** Returns the SQL literal for a string. */
    public static String quoteString(String text) {
        return Quoting.string(text);
    }
}
