package dev.pando.query.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QueryEngineTest {
    private final JdkScheduler scheduler = new JdkScheduler("test");
    private final TestNode node = new TestNode(scheduler);

    @BeforeEach
    void createTable() {
        node.createTable(
                "t",
                "SELECT number AS id, number % 10 AS digit, toString(number) AS text FROM numbers(1000)",
                ColumnDefinition.plain(9, new Field("twice", Types.INT64))
                        .withExpression(ColumnDefinition.Kind.ALIAS, Optional.of("id * 2")));
    }

    @AfterEach
    void closeScheduler() {
        scheduler.close();
    }

    private void assertFails(String sql, ErrorCode code) {
        assertThatThrownBy(() -> node.rows(sql)).hasMessageContaining(code.name());
    }

    @Test
    void columnsAndConditionsReachTheScanThroughViewsAndSubqueries() {
        node.createView("v", "SELECT *, digit + 1 AS next FROM t");

        assertThat(node.rows("SELECT sum(id) FROM (SELECT * FROM v) WHERE next = 1"))
                .containsExactly("49500");

        ScanRequest request = node.requests.get(0);
        assertThat(request.columns()).extracting(Field::name).containsExactly("id");
        assertThat(request.filter())
                .contains(request.compiler().compile("digit + 1 = 1", List.of(new Field("digit", Types.UINT8))));
    }

    @Test
    void eachSideOfAJoinGetsItsOwnConditions() {
        assertThat(node.rows("SELECT count() FROM t AS a, t AS b WHERE a.id = b.digit AND a.id < 3 AND b.text != '1'"))
                .containsExactly("299");
        assertThat(node.requests)
                .extracting(request -> request.neededColumns().toString())
                .containsExactly("[id UInt64]", "[digit UInt8, text String]");
        assertThat(node.requests).allMatch(request -> request.filter().isPresent());
    }

    @Test
    void aliasColumnsAreComputedAndLeftOutOfAsterisk() {
        assertThat(node.rows("SELECT *, toTypeName(twice) FROM t WHERE twice = 24"))
                .containsExactly("12\t2\t12\tInt64");
        assertThat(node.rows("SELECT * FROM t WHERE id = 12 SETTINGS asterisk_include_alias_columns = 1"))
                .containsExactly("12\t2\t12\t24");
    }

    @Test
    void describeOpensNoScan() {
        assertThat(node.engine.describe(
                        TestNode.parse("SELECT max(text), id IN (SELECT id FROM t) AS x FROM t GROUP BY x"),
                        node.context()))
                .containsExactly(new Field("max(text)", Types.STRING), new Field("x", Types.UINT8));
        assertThat(node.requests).isEmpty();
    }

    @Test
    void closingEarlyClosesScansAndReaders() {
        try (BlockStream result = node.select("SELECT * FROM t AS a JOIN t AS b USING id", node.context())) {
            assertThat(result.next()).isNotNull();
            assertThat(node.openScansAndReaders).hasPositiveValue();
        }
        assertThat(node.openScansAndReaders).hasValue(0);
    }

    @Test
    void cancellingEndsAnEndlessQuery() {
        QueryContext context = node.context();
        try (BlockStream result = node.select("SELECT number FROM system.numbers", context)) {
            assertThat(result.next()).isNotNull();
            context.control().cancel();
            assertThatThrownBy(result::next).hasMessageContaining("QUERY_WAS_CANCELLED");
        }
    }

    @Test
    void expansionIsBounded() {
        String doubling = IntStream.range(0, 60)
                .mapToObj(i -> ", a%d + a%d AS a%d".formatted(i, i, i + 1))
                .collect(Collectors.joining());
        assertFails("SELECT id AS a0" + doubling + " FROM t", ErrorCode.TOO_BIG_AST);

        String chain = IntStream.range(0, 3000)
                .mapToObj(i -> ", a%d + 1 AS a%d".formatted(i, i + 1))
                .collect(Collectors.joining());
        assertFails("WITH id AS a0" + chain + " SELECT a3000 FROM t", ErrorCode.TOO_DEEP_AST);

        String unions = IntStream.range(0, 20)
                .mapToObj(i -> ", q%d AS (SELECT * FROM q%d UNION ALL SELECT * FROM q%d)".formatted(i + 1, i, i))
                .collect(Collectors.joining());
        assertFails("WITH q0 AS (SELECT 1)" + unions + " SELECT * FROM q20", ErrorCode.TOO_BIG_AST);

        node.createView("loop", "SELECT * FROM loop");
        assertFails("SELECT * FROM loop", ErrorCode.TOO_DEEP_SUBQUERIES);
    }

    @Test
    void unsupportedClausesAreRefused() {
        assertFails(
                "SELECT * FROM t AS a ASOF JOIN t AS b ON a.digit = b.digit AND a.id >= b.id",
                ErrorCode.NOT_IMPLEMENTED);
        assertFails("SELECT (SELECT digit + 1) FROM t", ErrorCode.NOT_IMPLEMENTED);
        assertFails("SELECT id FROM t LIMIT -1", ErrorCode.NOT_IMPLEMENTED);
        assertFails("SELECT id FROM t FINAL", ErrorCode.ILLEGAL_FINAL);
        assertFails("SELECT id FROM t SAMPLE 0.25 OFFSET 1 / 2", ErrorCode.SAMPLING_NOT_SUPPORTED);
        assertThat(node.requests.get(0).sample())
                .contains(new ScanRequest.Sample(
                        new ScanRequest.Ratio(BigInteger.valueOf(25), BigInteger.valueOf(100)),
                        new ScanRequest.Ratio(BigInteger.ONE, BigInteger.TWO)));
    }

    @Test
    void inlinedScalarsKeepValueAndTypeInAnotherTimeZone() {
        SqlExpressionCompiler elsewhere =
                node.engine.compiler(node.context()).at(ZoneId.of("Asia/Tokyo"), Instant.EPOCH);
        for (String value : List.of(
                "-5",
                "0.1",
                "NULL",
                "'it''s'",
                "toDateTime(1700000000)",
                "toDateTime64('2024-05-06 07:08:09.123', 3)",
                "toDate('2024-02-29')",
                "toDecimal64('1.10', 2)",
                "[(1, 'a'), (300, NULL)]",
                "map('k', [1.5])",
                "toUUID('61f0c404-5cb3-11e7-907b-a6006ad3dba0')",
                "CAST('b' AS Enum8('a', 'b'))",
                "true")) {
            ExpressionNode inlined = node.engine.inlineSubqueries(
                    SqlParser.DEFAULT.expression("(SELECT " + value + ")"), node.context());
            try (BlockStream result = node.select("SELECT (SELECT " + value + ")", node.context())) {
                assertThat(elsewhere.compile(SqlPrinter.print(inlined), List.of()))
                        .as(value)
                        .isEqualTo(new Expression.Constant(
                                result.readAll().column(0),
                                result.fields().get(0).type()));
            }
        }
    }

    @Test
    void inlinedSetsHaveEachValueOnce() {
        ExpressionNode condition = SqlParser.DEFAULT.expression("x NOT IN (SELECT digit FROM t WHERE digit < 3)");
        assertThat(SqlPrinter.print(node.engine.inlineSubqueries(condition, node.context())))
                .isEqualTo("x NOT IN [0, 1, 2]");
    }
}
