package dev.pando.query.internal.parser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.query.internal.syntax.DefinitionStatement.CreateTable;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.ExpressionNode.Placeholder;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.SettingNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.Statement;
import dev.pando.query.internal.syntax.Statement.Select;
import dev.pando.query.internal.syntax.TableReference.NamedTable;
import dev.pando.query.internal.syntax.TableReference.SingleTable;
import dev.pando.query.internal.syntax.TreeRewriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementSyntaxTest {
    private static final SqlParser PARSER = SqlParser.DEFAULT;

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            select distinct on (a) a, b c, from t u; => SELECT a, b AS c FROM t AS u LIMIT 1 BY a
            SELECT TOP 2 from FROM t, u => SELECT `from` FROM t CROSS JOIN u LIMIT 2
            FROM t SELECT a ORDER BY ALL LIMIT 5, 10 => SELECT a FROM t ORDER BY * ASC LIMIT 10 OFFSET 5
            SELECT 1 OFFSET 1 ROW FETCH NEXT 2 ROWS ONLY => SELECT 1 LIMIT 2 OFFSET 1
            SELECT a GROUP BY ROLLUP(a, b) => SELECT a GROUP BY a, b WITH ROLLUP
            SELECT a FROM t SEMI JOIN u USING a => SELECT a FROM t SEMI LEFT JOIN u USING (a)
            SELECT * EXCEPT SELECT 2 INTERSECT SELECT 3 => SELECT * EXCEPT ALL (SELECT 2 INTERSECT ALL SELECT 3)
            SELECT a = ANY (SELECT 1), ((SELECT 1) UNION ALL (SELECT 2)) => SELECT a IN (SELECT 1), (SELECT 1 UNION ALL SELECT 2)
            CREATE TABLE t (index Int8 PRIMARY KEY,) ENGINE Log() => CREATE TABLE t (`index` Int8) ENGINE = Log PRIMARY KEY index
            CREATE TABLE t ORDER BY a PARTITION BY b AS u => CREATE TABLE t AS u PARTITION BY b ORDER BY a
            ALTER TABLE t (ALTER COLUMN a TYPE Int8), (REMOVE TTL) => ALTER TABLE t MODIFY COLUMN `a` Int8, REMOVE TTL
            SYSTEM STOP MERGES t ON CLUSTER 'c' => SYSTEM STOP MERGES ON CLUSTER c t
            SHOW TABLES IN d NOT LIKE 'a%' => SHOW TABLES FROM d WHERE name NOT LIKE 'a%'
            DESC SELECT 1 => DESCRIBE TABLE (SELECT 1)
            """)
    void otherSpellingsAreFolded(String sql, String canonical) {
        assertThat(SqlPrinter.print(PARSER.statement(sql))).isEqualTo(canonical);
    }

    @Test
    void clusterSettingsAndFormatStandApartFromTheStatement() {
        ParsedStatement parsed =
                PARSER.statement("DROP TABLE t ON CLUSTER c SETTINGS a = 'x' FORMAT Null SETTINGS b = 2");

        assertThat(parsed.cluster()).isEqualTo("c");
        assertThat(parsed.settings()).extracting(SettingNode::valueText).containsExactly("x", "2");
        assertThat(SqlPrinter.print(parsed)).isEqualTo("DROP TABLE t ON CLUSTER c FORMAT Null SETTINGS a = 'x', b = 2");
    }

    @Test
    void onlyTheSettingsOfAQueryThatRunsNowAreTheStatements() {
        assertThat(PARSER.statement("SELECT 1 UNION ALL SELECT 2 SETTINGS a = 1")
                        .settings())
                .hasSize(1);
        assertThat(PARSER.statement("INSERT INTO t SETTINGS a = 1 SELECT 1 SETTINGS b = 1")
                        .settings())
                .hasSize(2);
        assertThat(PARSER.statement("CREATE VIEW v AS SELECT 1 SETTINGS a = 1").settings())
                .isEmpty();
        assertThat(PARSER.statement("CREATE TABLE t (a Int8) ORDER BY a SETTINGS a = 1")
                        .settings())
                .isEmpty();
    }

    @Test
    void statementSettingsAreNeverPrintedAsATables() {
        List<SettingNode> settings = List.of(new SettingNode("a", NumberLiteral.of(1)));
        Statement create =
                PARSER.statement("CREATE TABLE t (a Int8) ORDER BY a").statement();

        String sql = SqlPrinter.print(new ParsedStatement(create, null, settings, null, null));

        assertThat(PARSER.statement(sql).settings()).isEqualTo(settings);
    }

    @Test
    void showCreateHasALineForEachColumnAndClause() {
        ParsedStatement parsed = PARSER.statement("""
                CREATE TABLE test.t (d Date CODEC(ZSTD(1)), n UInt8 DEFAULT 1, INDEX i n TYPE minmax) ENGINE MergeTree()
                ORDER BY (d, n) PARTITION BY toYYYYMM(d) SETTINGS index_granularity = 8 COMMENT 'sums'""");

        assertThat(SqlPrinter.printMultiline((CreateTable) parsed.statement())).isEqualTo("""
                CREATE TABLE test.t
                (
                    `d` Date CODEC(ZSTD(1)),
                    `n` UInt8 DEFAULT 1,
                    INDEX i n TYPE minmax GRANULARITY 1
                )
                ENGINE = MergeTree
                PARTITION BY toYYYYMM(d)
                ORDER BY (d, n)
                SETTINGS index_granularity = 8
                COMMENT 'sums'""");
    }

    @Test
    void boundValuesStayValues() {
        SqlParser parser = PARSER.withParameters(parameter ->
                parameter instanceof Placeholder ? StringLiteral.of("'; DROP TABLE t") : Identifier.of("a.b`"));

        assertThat(SqlPrinter.print(parser.statement("ALTER TABLE {t:Identifier} DROP PARTITION ID ?")))
                .isEqualTo("ALTER TABLE `a.b\\`` DROP PARTITION ID '\\'; DROP TABLE t'");
    }

    @Test
    void rewriterReachesTablesInEveryKindOfSubquery() {
        TreeRewriter qualifier = new TreeRewriter() {
            @Override
            public SingleTable table(SingleTable table) {
                return table.source() instanceof NamedTable named
                        ? table.withSource(new NamedTable(named.name().qualify("d")))
                        : super.table(table);
            }
        };
        String sql =
                "WITH w AS (SELECT 1 FROM @a) SELECT 1 FROM (SELECT 1 FROM @b) CROSS JOIN @c WHERE 1 IN (SELECT 1 FROM @e)";
        Select select = (Select) PARSER.statement(sql.replace("@", "")).statement();

        assertThat(SqlPrinter.print(qualifier.query(select.query()))).isEqualTo(sql.replace("@", "d."));
    }

    @Test
    void dataOfAnInsertIsLocatedButNotRead() {
        assertThat(dataOf("INSERT INTO `é` FORMAT CSV \r\n\n 'unclosed /*")).isEqualTo("\n 'unclosed /*");
        assertThat(dataOf("INSERT INTO t FORMAT TSV\n\tfirst field is empty")).isEqualTo("\tfirst field is empty");
        assertThat(dataOf("INSERT INTO t (a) SETTINGS b = 1 VALUES('cut sho")).isEqualTo("('cut sho");
        assertThat(dataOf("INSERT INTO t FORMAT CSV;")).isEmpty();
        assertThat(dataOf("INSERT INTO t VALUES " + "(1),".repeat(100_000))).hasSize(400_000);
    }

    @Test
    void scriptIsSplitOutsideQuotesCommentsAndData() {
        byte[] script = """
                ;SELECT ';' -- ;
                ; INSERT INTO t VALUES ('\\';', /* it's; */ 'é'';'); INSERT INTO t FORMAT CSV
                a;b

                INSERT INTO t FORMAT TSV; USE d -- end""".getBytes(UTF_8);
        List<String> statements = new ArrayList<>();
        Optional<LocatedStatement> next = PARSER.nextStatement(script, 0, script.length);
        while (next.isPresent()) {
            statements.add(SqlPrinter.print(next.get().parsed()) + "|" + data(script, next.get()));
            next = PARSER.nextStatement(script, next.get().end(), script.length);
        }

        assertThat(statements)
                .containsExactly(
                        "SELECT ';'|",
                        "INSERT INTO t VALUES|('\\';', /* it's; */ 'é'';')",
                        "INSERT INTO t FORMAT CSV|a;b\n",
                        "INSERT INTO t FORMAT TSV|",
                        "USE d|");
    }

    @Test
    void expressionInsideDataReportsItsEnd() {
        byte[] row = "('é', 1 + f(2, 3) , 'cut sho".getBytes(UTF_8);

        assertThat(PARSER.expressionAt(row, 6, row.length))
                .isEqualTo(new LocatedExpression(PARSER.expression("1 + f(2, 3)"), 18));
    }

    private static String dataOf(String sql) {
        byte[] text = sql.getBytes(UTF_8);
        return data(text, PARSER.statement(text, 0, text.length));
    }

    private static String data(byte[] text, LocatedStatement statement) {
        return new String(text, statement.dataStart(), statement.dataEnd() - statement.dataStart(), UTF_8);
    }
}
