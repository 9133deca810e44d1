package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.TableReference;
import dev.pando.query.internal.syntax.TableReference.ArrayJoin;
import dev.pando.query.internal.syntax.TableReference.DerivedTable;
import dev.pando.query.internal.syntax.TableReference.Join;
import dev.pando.query.internal.syntax.TableReference.JoinKind;
import dev.pando.query.internal.syntax.TableReference.NamedTable;
import dev.pando.query.internal.syntax.TableReference.Ratio;
import dev.pando.query.internal.syntax.TableReference.Sample;
import dev.pando.query.internal.syntax.TableReference.SingleTable;
import dev.pando.query.internal.syntax.TableReference.Source;
import dev.pando.query.internal.syntax.TableReference.Strictness;
import dev.pando.query.internal.syntax.TableReference.TableFunction;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The FROM clause: tables, joins and ARRAY JOIN. */
final class FromParser {
    // A ratio is worked with exactly, so 1e-999999999 would take gigabytes.
    private static final Pattern RATIO_NUMBER = Pattern.compile("[\\d.]{1,60}([eE][-+]?\\d{1,3})?");
    private static final int MAX_RATIO_DIGITS = 30;

    private final Grammar grammar;
    private final TokenStream tokens;

    FromParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    TableReference from() {
        TableReference from = table();
        TableReference joined = join(from);
        while (joined != null) {
            from = joined;
            joined = join(from);
        }
        return from;
    }

    Source source() {
        tokens.refuse("a subquery that is an", "( EXPLAIN");
        tokens.refuse("a subquery that is a list of", "( VALUES");
        if (tokens.skip("(")) {
            QueryNode query = grammar.queries.query();
            tokens.expect(")");
            return new DerivedTable(query);
        }
        if (tokens.peek().isName() && tokens.peek(1).is("(")) {
            String function = grammar.terminals.name();
            tokens.expect("(");
            return new TableFunction(function, grammar.calls.arguments());
        }
        return new NamedTable(grammar.terminals.qualifiedName());
    }

    private SingleTable table() {
        Source source = source();
        String alias = grammar.terminals.alias();
        if (alias != null && tokens.at("(")) {
            throw tokens.notImplemented("a list of column names after an alias");
        }
        boolean isFinal = tokens.accept("FINAL");
        Sample sample = null;
        if (tokens.accept("SAMPLE")) {
            sample = new Sample(ratio(), tokens.accept("OFFSET") ? ratio() : null);
        }
        return new SingleTable(source, alias, isFinal, sample);
    }

    private Ratio ratio() {
        BigDecimal numerator = ratioNumber();
        if (!tokens.accept("/")) {
            return new Ratio(numerator, BigDecimal.ONE);
        }
        Token token = tokens.peek();
        BigDecimal denominator = ratioNumber();
        if (denominator.signum() == 0) {
            throw tokens.error(token, "the denominator of a sample cannot be 0");
        }
        return new Ratio(numerator, denominator);
    }

    private BigDecimal ratioNumber() {
        Token token = tokens.peek();
        if (grammar.terminals.constant() instanceof NumberLiteral number
                && RATIO_NUMBER.matcher(number.text()).matches()) {
            BigDecimal value = new BigDecimal(number.text());
            if (value.precision() <= MAX_RATIO_DIGITS && Math.abs(value.scale()) <= MAX_RATIO_DIGITS) {
                return value;
            }
        }
        throw tokens.error(token, "expected a number without a sign, of at most " + MAX_RATIO_DIGITS + " digits");
    }

    /** Joins one more thing to {@code left}, or returns null at the end of the clause. */
    private @Nullable TableReference join(TableReference left) {
        if (tokens.skip(",")) {
            return new Join(left, table(), JoinKind.CROSS, Strictness.UNSPECIFIED, false, null, List.of());
        }
        boolean leftArrayJoin = tokens.skip("LEFT ARRAY JOIN");
        if (leftArrayJoin || tokens.skip("ARRAY JOIN") || tokens.skip("INNER ARRAY JOIN")) {
            return new ArrayJoin(left, leftArrayJoin, tokens.list(grammar.expressions::projection));
        }
        tokens.refuse("", "PASTE JOIN", "NATURAL");
        int start = tokens.consumedEnd();
        boolean global = !tokens.skip("LOCAL") && tokens.skip("GLOBAL");
        Strictness strictness = strictness();
        JoinKind kind = kind();
        tokens.skip("OUTER");
        if (strictness == Strictness.UNSPECIFIED) {
            strictness = strictness();
            tokens.skip("OUTER");
        }
        if (tokens.consumedEnd() == start && !tokens.at("JOIN")) {
            return null;
        }
        return joinRight(left, checkedKind(kind, strictness), strictness, global);
    }

    private Join joinRight(TableReference left, JoinKind kind, Strictness strictness, boolean global) {
        tokens.expect("JOIN");
        SingleTable right = table();
        ExpressionNode on = null;
        List<String> using = List.of();
        if (kind != JoinKind.CROSS && tokens.accept("USING")) {
            Supplier<String> column = () -> {
                String name = grammar.terminals.columnName();
                tokens.refuse("USING with", "AS");
                return name;
            };
            using = tokens.at("(") ? tokens.parenthesizedList(column) : tokens.list(column);
        } else if (kind != JoinKind.CROSS) {
            tokens.expect("ON");
            on = grammar.expressions.aliased();
        }
        return new Join(left, right, kind, strictness, global, on, using);
    }

    private JoinKind checkedKind(@Nullable JoinKind written, Strictness strictness) {
        boolean oneSided = strictness == Strictness.SEMI || strictness == Strictness.ANTI;
        if (written == null) {
            return oneSided ? JoinKind.LEFT : JoinKind.INNER;
        }
        if ((oneSided && written != JoinKind.LEFT && written != JoinKind.RIGHT)
                || (written == JoinKind.CROSS && strictness != Strictness.UNSPECIFIED)) {
            throw tokens.error(tokens.peek(), written + " JOIN cannot be " + strictness);
        }
        return written;
    }

    private Strictness strictness() {
        for (Strictness strictness : Strictness.values()) {
            if (strictness != Strictness.UNSPECIFIED && tokens.skip(strictness.name())) {
                return strictness;
            }
        }
        return Strictness.UNSPECIFIED;
    }

    private @Nullable JoinKind kind() {
        for (JoinKind kind : JoinKind.values()) {
            if (tokens.skip(kind.name())) {
                return kind;
            }
        }
        return null;
    }
}
