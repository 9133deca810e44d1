package dev.pando.query.internal.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.query.internal.syntax.ColumnDeclaration;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.ExpressionNode.Placeholder;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.TypeArgument.EnumEntry;
import dev.pando.query.internal.syntax.TypeArgument.NamedElement;
import dev.pando.query.internal.syntax.TypeArgument.Value;
import dev.pando.query.internal.syntax.TypeNode;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionSyntaxTest {
    private static final SqlParser PARSER = SqlParser.DEFAULT;

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            1 + 2 * 3 - 4 => minus(plus(1, multiply(2, 3)), 4)
            a OR b AND NOT c = d OR e => or(a, and(b, not(equals(c, d))), e)
            a || b + 1 || c = d => equals(concat(a, plus(b, 1), c), d)
            a = b IS NOT NULL => isNotNull(equals(a, b))
            a IS NOT TRUE => isDistinctFrom(a, true)
            -a[1].2 * -3 => multiply(negate(tupleElement(arrayElement(a, 1), 2)), -3)
            t.1.2 + .5 => plus(tupleElement(tupleElement(t, 1), 2), 0.5)
            a BETWEEN 1 AND 2 AND b => and(and(greaterOrEquals(a, 1), lessOrEquals(a, 2)), b)
            a NOT BETWEEN 1 AND 2 => or(less(a, 1), greater(a, 2))
            a ? b : c ? d : e => if(a, b, if(c, d, e))
            a GLOBAL NOT IN (1, 2) => globalNotIn(a, (1, 2))
            a DIV 2 MOD 3 <> 1 => notEquals(modulo(intDiv(a, 2), 3), 1)
            f((x, y) -> x + y, [1, 2]) => f(lambda(tuple(x, y), plus(x, y)), [1, 2])
            CASE WHEN a THEN 1 END => multiIf(a, 1, NULL)
            CASE a WHEN 1 THEN 2 ELSE 3 END => caseWithExpression(a, 1, 2, 3)
            d + INTERVAL n + 1 DAY - INTERVAL '2 hours' => minus(plus(d, toIntervalDay(plus(n, 1))), toIntervalHour(2))
            interval - 1 + INTERVAL -1 DAY => plus(minus(interval, 1), toIntervalDay(-1))
            -1.10::Decimal(9,2) => CAST('-1.10', 'Decimal(9, 2)')
            cast(a AS Enum8('x'=-1)) => CAST(a, 'Enum8(\\'x\\' = -1)')
            EXTRACT(DAY FROM DATE '2024-01-02') => toDayOfMonth(toDate('2024-01-02'))
            TRIM(LEADING 'x' FROM SUBSTRING(s FROM 1 FOR 2)) => trimLeft(substring(s, 1, 2), 'x')
            POSITION('a' IN s) => position(s, 'a')
            dateSub(month, 1, d) => minus(d, toIntervalMonth(1))
            DATE_DIFF(day, a, b) => dateDiff('day', a, b)
            count(*) FILTER (WHERE a) => countIf(a)
            count(DISTINCT a) + quantile(0.50)(b AS c) => plus(countDistinct(a), quantile(0.5)(c))
            [0xFF, 0b101, 1_000, 010, -0] => [255, 5, 1000, 10, 0]
            [1.0, 1e20, 1e21, 1e-7, -0.0, 2e23, -INF] => [1., 100000000000000000000., 1e21, 1e-7, -0., 2e23, -inf]
            {'a': x'4869', 'b': $q$it's$q$} => map('a', 'Hi', 'b', 'it\\'s')
            1 /* a /* nested */ comment */ + 2 -- done => plus(1, 2)
            """)
    void syntaxBecomesCalls(String sql, String columnName) {
        assertThat(SqlPrinter.columnName(PARSER.expression(sql))).isEqualTo(columnName);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            ((qty) * (price)) => qty * price
            (a + b) * c - (d - e) => (a + b) * c - (d - e)
            d + INTERVAL 1 MONTH => d + toIntervalMonth(1)
            tuple(site, day) => (site, day)
            (a AND b) AND (c OR d) => (a AND b) AND (c OR d)
            (NOT a) = isNull(b) => (NOT a) = (b IS NULL)
            negate(1) - negate(-1) - negate(negate(a)) => -(1) - -(-1) - -(-a)
            in(a, 1) => a IN (1)
            (1,) => tuple(1)
            "null" + `a``b`.c => `null` + `a\\`b`.c
            'a''\\d\\n\\xFFé' => 'a\\'\\\\d\\n\\xFFé'
            """)
    void printsWithTheParenthesesAndQuotesItNeeds(String sql, String canonical) {
        assertThat(SqlPrinter.print(PARSER.expression(sql))).isEqualTo(canonical);
        assertThat(PARSER.expression(canonical)).isEqualTo(PARSER.expression(sql));
    }

    @Test
    void anyBytesSurviveAsAString() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 2_000; round++) {
            byte[] bytes = new byte[random.nextInt(12)];
            random.nextBytes(bytes);
            StringLiteral literal = StringLiteral.of(bytes);
            assertThat(PARSER.expression(SqlPrinter.print(literal))).isEqualTo(literal);
        }
    }

    @Test
    void integersCoverInt64AndUInt64() {
        assertThat(number("18446744073709551615").longValue()).isEqualTo(-1);
        assertThat(number("18446744073709551615").isInteger()).isTrue();
        assertThat(number("-9223372036854775808").isInteger()).isTrue();
        assertThat(number("18446744073709551616").isInteger()).isFalse();
        assertThat(number("-9223372036854775809").isInteger()).isFalse();
        assertThat(number("1e3").isInteger()).isFalse();
    }

    @Test
    void placeholdersAreToldFromTheConditionalOperator() {
        assertThat(PARSER.expression("? ? ? : ?"))
                .isEqualTo(FunctionCall.of("if", new Placeholder(0), new Placeholder(1), new Placeholder(2)));
    }

    @Test
    void typesKeepTheirShape() {
        assertThat(PARSER.type("Tuple(`a b` Enum8('x' = -1), AggregateFunction(quantile(0.5), double precision))"))
                .isEqualTo(TypeNode.of(
                        "Tuple",
                        new NamedElement("a b", TypeNode.of("Enum8", new EnumEntry(StringLiteral.of("x"), -1))),
                        TypeNode.of(
                                "AggregateFunction",
                                TypeNode.of("quantile", new Value(new NumberLiteral("0.5"))),
                                TypeNode.of("DOUBLE PRECISION"))));
    }

    @Test
    void listOfColumnsParsesOnItsOwn() {
        assertThat(PARSER.columns("a UInt8 NOT NULL, b String NULL"))
                .containsExactly(
                        new ColumnDeclaration("a", TypeNode.of("UInt8"), null, null, List.of(), null),
                        new ColumnDeclaration(
                                "b", TypeNode.of("Nullable", TypeNode.of("String")), null, null, List.of(), null));
    }

    @Test
    void rewriteVisitsChildrenFirst() {
        ExpressionNode expression = PARSER.expression("f(1)(x -> a) AS b");

        assertThat(expression.rewrite(node -> node instanceof Identifier ? FunctionCall.of("g", node) : node))
                .isEqualTo(PARSER.expression("f(1)(x -> g(a)) AS b"));
    }

    private static NumberLiteral number(String sql) {
        return (NumberLiteral) PARSER.expression(sql);
    }
}
