package dev.pando.query.internal.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.query.internal.syntax.ColumnDeclaration;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.Statement.InsertData;
import dev.pando.query.internal.syntax.TypeNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Parses SQL. Offsets are byte offsets into the given array; positions in errors count from the start of the range.
 *
 * <p>Every method fails with SYNTAX_ERROR for text that is malformed or too long, with NOT_IMPLEMENTED for ClickHouse
 * syntax that Pando lacks, and with TOO_DEEP_RECURSION past {@link #MAX_DEPTH}.
 */
public final class SqlParser {
    /** The default limit on a statement's text, not counting the data of an INSERT. */
    public static final int DEFAULT_MAX_BYTES = 256 * 1024;

    /**
     * The depth of the deepest tree that is returned. Parsing, printing or comparing it takes about half of the JVM's
     * default stack of 1 MB, more or less by what has been compiled. A call or an operator is one level, a join two,
     * and a query four. A run of AND, OR, || or UNION ALL is a single node.
     */
    public static final int MAX_DEPTH = 200;

    /** The parser with the default limit, which leaves parameters in the tree. */
    public static final SqlParser DEFAULT =
            new SqlParser(DEFAULT_MAX_BYTES, UnaryOperator.identity(), UnaryOperator.identity());

    private final int maxBytes;
    private final UnaryOperator<ExpressionNode> binder;

    private final UnaryOperator<QualifiedName> tableNames;

    private SqlParser(int maxBytes, UnaryOperator<ExpressionNode> binder, UnaryOperator<QualifiedName> tableNames) {
        this.tableNames = tableNames;
        this.maxBytes = maxBytes;
        this.binder = binder;
    }

    /** Returns a parser with another limit on a statement's text. */
    public SqlParser withMaxBytes(int limit) {
        if (limit <= 0) {
            throw new IllegalArgumentException("The limit must be positive, not " + limit);
        }
        return new SqlParser(limit, binder, tableNames);
    }

    /** Returns a parser that puts {@code renaming} of each name of a table in its place. */
    public SqlParser withTableNames(UnaryOperator<QualifiedName> renaming) {
        return new SqlParser(maxBytes, binder, renaming);
    }

    /**
     * Returns a parser that hands each {@code Placeholder} and {@code NamedParameter} to {@code values}, once and in
     * the order of the text, and puts the answer in its place. A value so never passes through SQL text. Answering a
     * {@code {name:Identifier}} with an {@code Identifier} lets it name a table or a database too.
     */
    public SqlParser withParameters(UnaryOperator<ExpressionNode> values) {
        return new SqlParser(maxBytes, values, tableNames);
    }

    /** Parses one statement. The data of an INSERT is not read; the other overload tells where it is. */
    public ParsedStatement statement(String sql) {
        byte[] text = sql.getBytes(UTF_8);
        return statement(text, 0, text.length).parsed();
    }

    /**
     * Parses one statement, which semicolons may follow. The data of an INSERT is the rest of the range, so it is
     * enough to pass a prefix of a long text, as long as the prefix is longer than the limit.
     */
    public LocatedStatement statement(byte[] text, int from, int to) {
        Grammar grammar = grammar(text, from, to);
        ParsedStatement parsed = new StatementParser(grammar).statement();
        if (parsed.statement() instanceof InsertData) {
            InlineData data = new InlineData(text, to);
            int statementEnd = grammar.tokens.consumedEnd();
            int start = data.start(Math.max(statementEnd, data.semicolonEnd(statementEnd)));
            return new LocatedStatement(parsed, start, to, to);
        }
        if (skipSemicolons(grammar.tokens) && !grammar.tokens.at(Token.Kind.END)) {
            throw grammar.tokens.error(grammar.tokens.peek(), "only one statement is allowed here");
        }
        requireEnd(grammar.tokens);
        return new LocatedStatement(parsed, to, to, to);
    }

    /**
     * Parses the next statement of a script, or returns empty if only blanks, comments and semicolons remain. Rows in
     * the Values format end at a semicolon, and those in other formats at an empty line.
     */
    public Optional<LocatedStatement> nextStatement(byte[] text, int from, int to) {
        Grammar grammar = grammar(text, from, to);
        TokenStream tokens = grammar.tokens;
        skipSemicolons(tokens);
        if (tokens.at(Token.Kind.END)) {
            return Optional.empty();
        }
        ParsedStatement parsed = new StatementParser(grammar).statement();
        int end;
        if (parsed.statement() instanceof InsertData insert) {
            InlineData data = new InlineData(text, to);
            end = data.semicolonEnd(tokens.consumedEnd());
            if (end < 0) {
                int start = data.start(tokens.consumedEnd());
                int dataEnd = insert.format().equalsIgnoreCase(InsertData.VALUES)
                        ? data.valuesEnd(start)
                        : data.emptyLine(start);
                return Optional.of(new LocatedStatement(parsed, start, dataEnd, Math.min(dataEnd + 1, to)));
            }
        } else if (tokens.skip(";")) {
            end = tokens.consumedEnd();
        } else {
            requireEnd(tokens);
            end = to;
        }
        return Optional.of(new LocatedStatement(parsed, end, end, end));
    }

    /** Parses a query. Unlike a statement's, it keeps the SETTINGS that it ends in. */
    public QueryNode query(String sql) {
        return whole(sql, grammar -> grammar.queries.query());
    }

    /** Parses an expression, which may end in {@code AS alias}. */
    public ExpressionNode expression(String sql) {
        return whole(sql, grammar -> grammar.expressions.aliased());
    }

    /** Parses the expression that starts at {@code from}, and stops at the first token that cannot go on with it. */
    public LocatedExpression expressionAt(byte[] text, int from, int to) {
        Grammar grammar = grammar(text, from, to);
        return new LocatedExpression(grammar.expressions.expression(), grammar.tokens.consumedEnd());
    }

    public TypeNode type(String sql) {
        return whole(sql, grammar -> grammar.types.type());
    }

    /** Parses declarations such as {@code id UInt32, name String DEFAULT ''}, without parentheses around them. */
    public List<ColumnDeclaration> columns(String sql) {
        return whole(sql, grammar -> List.copyOf(grammar.tokens.list(new TableDefinitionParser(grammar)::column)));
    }

    private <T> T whole(String sql, Function<Grammar, T> rule) {
        byte[] text = sql.getBytes(UTF_8);
        Grammar grammar = grammar(text, 0, text.length);
        T result = rule.apply(grammar);
        requireEnd(grammar.tokens);
        return result;
    }

    private Grammar grammar(byte[] text, int from, int to) {
        return new Grammar(new SourceText(text, from, to, maxBytes), binder, tableNames);
    }

    private static boolean skipSemicolons(TokenStream tokens) {
        boolean any = false;
        while (tokens.skip(";")) {
            any = true;
        }
        return any;
    }

    private static void requireEnd(TokenStream tokens) {
        if (!tokens.at(Token.Kind.END)) {
            throw tokens.expected("the end of the text");
        }
    }
}
