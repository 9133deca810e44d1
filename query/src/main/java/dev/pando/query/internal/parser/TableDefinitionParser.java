package dev.pando.query.internal.parser;

import dev.pando.core.ErrorCode;
import dev.pando.query.internal.parser.Token.Kind;
import dev.pando.query.internal.syntax.Assignment;
import dev.pando.query.internal.syntax.ColumnDeclaration;
import dev.pando.query.internal.syntax.ColumnDeclaration.ColumnDefault;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.NamedCall;
import dev.pando.query.internal.syntax.SettingNode;
import dev.pando.query.internal.syntax.StorageClause;
import dev.pando.query.internal.syntax.StorageClause.TtlClause;
import dev.pando.query.internal.syntax.TableElements;
import dev.pando.query.internal.syntax.TableElements.ConstraintDeclaration;
import dev.pando.query.internal.syntax.TableElements.IndexDeclaration;
import dev.pando.query.internal.syntax.TypeNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The pieces of a table's definition, which CREATE and ALTER share: columns, indexes, constraints and storage. */
final class TableDefinitionParser {
    private static final Set<String> AFTER_TYPE = Set.of(
            "DEFAULT",
            "MATERIALIZED",
            "ALIAS",
            "EPHEMERAL",
            "COMMENT",
            "CODEC",
            "TTL",
            "NULL",
            "NOT",
            "PRIMARY",
            "FIRST",
            "AFTER",
            "SETTINGS",
            "FORMAT");
    private static final Set<String> ALTER_VERBS = Set.of(
            "ADD",
            "DROP",
            "MODIFY",
            "RENAME",
            "CLEAR",
            "COMMENT",
            "MATERIALIZE",
            "REMOVE",
            "RESET",
            "UPDATE",
            "DELETE",
            "APPLY",
            "ATTACH",
            "DETACH",
            "REPLACE",
            "MOVE");

    private final Grammar grammar;
    private final TokenStream tokens;
    private final TerminalParser terminals;
    private final ExpressionParser expressions;
    // A PRIMARY KEY may stand among the columns, but belongs to the storage clause that follows them.
    private @Nullable ExpressionNode primaryKey;

    TableDefinitionParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
        this.terminals = grammar.terminals;
        this.expressions = grammar.expressions;
    }

    /** Reads the elements in parentheses, if they are next. */
    TableElements elements() {
        if (!tokens.accept("(")) {
            return TableElements.NONE;
        }
        List<ColumnDeclaration> columns = new ArrayList<>();
        List<IndexDeclaration> indexes = new ArrayList<>();
        List<ConstraintDeclaration> constraints = new ArrayList<>();
        List<ExpressionNode> keyColumns = new ArrayList<>();
        do {
            refuseUnsupportedElement();
            if (primaryKey == null && tokens.skip("PRIMARY KEY")) {
                primaryKey = expressions.expression();
            } else if (atIndex() && tokens.skip("INDEX")) {
                indexes.add(index());
            } else if (atConstraint() && tokens.skip("CONSTRAINT")) {
                constraints.add(constraint());
            } else {
                ColumnDeclaration column = column();
                columns.add(column);
                if (tokens.skip("PRIMARY KEY")) {
                    keyColumns.add(Identifier.of(column.name()));
                }
            }
        } while (tokens.accept(",") && !tokens.at(")"));
        if (!keyColumns.isEmpty()) {
            setPrimaryKey(keyColumns.size() == 1 ? keyColumns.get(0) : FunctionCall.of("tuple", keyColumns));
        }
        tokens.expect(")");
        return new TableElements(columns, indexes, constraints);
    }

    private void refuseUnsupportedElement() {
        tokens.refuse("", "FOREIGN KEY");
        if (tokens.at("PROJECTION") && tokens.peek(2).is("(") && grammar.queries.startsAt(3)) {
            throw tokens.notImplemented("PROJECTION");
        }
    }

    /** Tells an index from a column called {@code index}, by whether TYPE follows within the element. */
    private boolean atIndex() {
        int depth = tokens.at("INDEX") ? 0 : -1;
        for (int ahead = 1; depth >= 0; ahead++) {
            Token token = tokens.peek(ahead);
            if (token.kind() == Kind.END || (depth == 0 && (token.is(",") || token.is("TYPE")))) {
                return token.is("TYPE");
            }
            if (token.is("(") || token.is("[")) {
                depth++;
            } else if (token.is(")") || token.is("]")) {
                depth--;
            }
        }
        return false;
    }

    private boolean atConstraint() {
        return tokens.at("CONSTRAINT")
                && (tokens.peek(2).is("CHECK") || tokens.peek(2).is("ASSUME"));
    }

    private void setPrimaryKey(ExpressionNode key) {
        if (primaryKey != null) {
            throw tokens.failure(ErrorCode.BAD_ARGUMENTS, "A table can have only one PRIMARY KEY");
        }
        primaryKey = key;
    }

    /** Reads a column that has a type, or a default to take it from. */
    ColumnDeclaration column() {
        ColumnDeclaration column = columnAfterName(terminals.columnName());
        if (column.type() == null && column.defaultValue() == null) {
            throw tokens.error(tokens.peek(), "expected a type or a DEFAULT for column " + column.name());
        }
        return column;
    }

    /** Reads whichever properties of a column are next, in any order. */
    ColumnDeclaration columnAfterName(String name) {
        TypeNode type = tokens.at(Kind.WORD) && !tokens.peek().isAny(AFTER_TYPE) ? grammar.types.type() : null;
        ColumnDefault defaultValue = null;
        String comment = null;
        List<NamedCall> codecs = List.of();
        ExpressionNode ttl = null;
        while (true) {
            tokens.refuse("a column with", "EPHEMERAL", "AUTO_INCREMENT", "STATISTICS", "COLLATE", "SETTINGS (");
            ColumnDefault.Kind kind = defaultValue == null ? tokens.acceptOneOf(ColumnDefault.Kind.values()) : null;
            if (kind != null) {
                defaultValue = new ColumnDefault(kind, expressions.expression());
            } else if (type != null && (tokens.at("NULL") || tokens.at("NOT NULL"))) {
                type = withNullability(type);
            } else if (comment == null && tokens.accept("COMMENT")) {
                comment = terminals.string();
            } else if (codecs.isEmpty() && tokens.accept("CODEC")) {
                codecs = tokens.parenthesizedList(this::namedCall);
            } else if (ttl == null && tokens.accept("TTL")) {
                ttl = expressions.expression();
            } else {
                return new ColumnDeclaration(name, type, defaultValue, comment, codecs, ttl);
            }
        }
    }

    private TypeNode withNullability(TypeNode type) {
        if (type.name().equals("Nullable")) {
            throw tokens.error(tokens.peek(), "a Nullable type takes neither NULL nor NOT NULL");
        }
        boolean notNull = tokens.skip("NOT");
        tokens.expect("NULL");
        return notNull ? type : TypeNode.of("Nullable", type);
    }

    IndexDeclaration index() {
        String name = terminals.name();
        ExpressionNode expression = expressions.expression();
        tokens.expect("TYPE");
        NamedCall type = namedCall();
        int granularity = tokens.accept("GRANULARITY") ? (int) terminals.integer(1, Integer.MAX_VALUE) : 1;
        return new IndexDeclaration(name, expression, type, granularity);
    }

    ConstraintDeclaration constraint() {
        String name = terminals.name();
        tokens.refuse("CONSTRAINT with", "ASSUME");
        tokens.expect("CHECK");
        return new ConstraintDeclaration(name, expressions.expression());
    }

    NamedCall namedCall() {
        String name = terminals.name();
        return new NamedCall(name, tokens.skip("(") ? grammar.operands.elements(")") : List.of());
    }

    @Nullable
    NamedCall engine() {
        if (!tokens.accept("ENGINE")) {
            return null;
        }
        tokens.skip("=");
        return namedCall();
    }

    /** Reads whichever storage clauses are next, in any order. A second SETTINGS is left for the statement. */
    StorageClause storage() {
        NamedCall engine = null;
        ExpressionNode partitionBy = null;
        ExpressionNode orderBy = null;
        ExpressionNode sampleBy = null;
        List<TtlClause> ttl = List.of();
        List<SettingNode> settings = List.of();
        while (true) {
            if (engine == null && tokens.at("ENGINE")) {
                engine = engine();
            } else if (partitionBy == null && tokens.accept("PARTITION BY")) {
                partitionBy = expressions.expression();
            } else if (tokens.accept("PRIMARY KEY")) {
                setPrimaryKey(expressions.expression());
            } else if (orderBy == null && tokens.accept("ORDER BY")) {
                orderBy = expressions.expression();
                tokens.refuse("a key with the direction", "ASC", "DESC");
            } else if (sampleBy == null && tokens.accept("SAMPLE BY")) {
                sampleBy = expressions.expression();
            } else if (ttl.isEmpty() && tokens.accept("TTL")) {
                ttl = ttlRules();
            } else if (settings.isEmpty() && tokens.accept("SETTINGS")) {
                settings = terminals.settings();
            } else {
                return new StorageClause(engine, partitionBy, primaryKey, orderBy, sampleBy, ttl, settings);
            }
        }
    }

    List<TtlClause> ttlRules() {
        return listWithinCommand(this::ttlRule);
    }

    private TtlClause ttlRule() {
        ExpressionNode expiry = expressions.expression();
        tokens.refuse("TTL with", "TO DISK", "TO VOLUME", "RECOMPRESS");
        boolean delete = tokens.accept("DELETE");
        ExpressionNode where = expressions.after("WHERE");
        List<ExpressionNode> groupBy = List.of();
        List<Assignment> assignments = new ArrayList<>();
        if (!delete && tokens.accept("GROUP BY")) {
            groupBy = listWithinCommand(expressions::expression);
            if (tokens.accept("SET")) {
                do {
                    assignments.add(assignment());
                } while (terminals.acceptCommaBeforeAssignment());
            }
        }
        return new TtlClause(expiry, where, groupBy, assignments);
    }

    Assignment assignment() {
        String column = terminals.columnName();
        tokens.expect("=");
        return new Assignment(column, expressions.expression());
    }

    /** Reads a list that stops at a comma before the next command of an ALTER. */
    <T> List<T> listWithinCommand(Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        do {
            elements.add(element.get());
        } while (tokens.at(",")
                && !(tokens.peek(1).isAny(ALTER_VERBS) && tokens.peek(2).isName())
                && tokens.skip(","));
        return elements;
    }
}
