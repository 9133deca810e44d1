package dev.pando.query.internal.parser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.PandoException;
import dev.pando.query.internal.parser.ConformanceStatements.Case;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RoundTripTest {
    private static final SqlParser PARSER = SqlParser.DEFAULT;
    private static final Pattern PIECE = Pattern.compile("\\w+\\s*|'[^']*'\\s*|\\S\\s*");

    // Syntax that the conformance cases lack, each as the printer writes it.
    private static final List<String> CANONICAL = """
            SELECT t.* EXCEPT (a) REPLACE (b + 1 AS b), {p:Array(UInt8)}, ? FROM db.t AS t FINAL SAMPLE 1 / 3 OFFSET 0.5
            SELECT a FROM t GLOBAL ASOF LEFT JOIN u ON t.k = u.k AND t.at >= u.at CROSS JOIN v LEFT ARRAY JOIN xs AS x
            SELECT a FROM t GROUP BY ALL WITH CUBE WITH TOTALS ORDER BY * DESC NULLS FIRST LIMIT 1 BY a OFFSET 2
            SELECT count() FROM t WITH TOTALS ORDER BY d ASC WITH FILL FROM 1 TO 9 STEP 2 LIMIT 3 OFFSET 1 WITH TIES
            (SELECT 1 UNION SELECT 2) EXCEPT DISTINCT (SELECT 3 INTERSECT ALL SELECT 4) FORMAT Null SETTINGS a = DEFAULT
            INSERT INTO `values` (`select`) (SELECT 1 UNION ALL SELECT 2) UNION DISTINCT SELECT 3 SETTINGS a = 1
            CREATE DATABASE IF NOT EXISTS d ON CLUSTER `{cluster}` ENGINE = Atomic COMMENT 'it\\'s'
            REPLACE TABLE t ENGINE = Memory COMMENT 'c' EMPTY AS SELECT 1 SETTINGS a = 1
            CREATE TABLE t (`index` INT UNSIGNED, `d` Date) TTL d WHERE a, d GROUP BY a, b SET c = 1, e = 2, d + 1
            CREATE OR REPLACE VIEW v (`a` UInt8) COMMENT 'c' AS (SELECT 1 AS a SETTINGS kept = 1) SETTINGS own = 1
            CREATE MATERIALIZED VIEW IF NOT EXISTS v ON CLUSTER c TO d.t (`a` UInt8) AS SELECT 1 AS a
            ALTER TABLE t MODIFY TTL d, (delete) WHERE a, e, RESET SETTING a, b, MODIFY SETTING c = 1, REMOVE TTL
            ALTER TABLE t REMOVE SAMPLE BY, MODIFY SAMPLE BY k
            ALTER TABLE t ADD CONSTRAINT IF NOT EXISTS c CHECK a > 0, DROP CONSTRAINT IF EXISTS c, DROP PARTITION ALL
            ALTER TABLE t CLEAR INDEX i IN PARTITION ID 'x', ADD INDEX i (a, b) TYPE minmax GRANULARITY 2 AFTER j
            DELETE FROM t ON CLUSTER c IN PARTITION 1 WHERE a
            DROP TABLE IF EXISTS a, d.b ON CLUSTER c SYNC
            DROP DATABASE d ON CLUSTER c SYNC
            DETACH TABLE IF EXISTS t ON CLUSTER c PERMANENTLY
            ATTACH TABLE IF NOT EXISTS t ON CLUSTER c
            RENAME TABLE IF EXISTS a TO b ON CLUSTER c
            EXCHANGE TABLES a AND b ON CLUSTER c
            OPTIMIZE TABLE t ON CLUSTER c PARTITION tuple() FINAL DEDUPLICATE BY * EXCEPT (a), b
            CHECK TABLE t PART 'all_1_1_0'
            KILL MUTATION ON CLUSTER c WHERE mutation_id = 'x' TEST
            BACKUP TABLE d.t TO File('a/b')
            BACKUP DATABASE d ON CLUSTER c TO File('a/b') SETTINGS a = 1
            RESTORE TABLE d.t AS d.u FROM File('a/b')
            RESTORE DATABASE d AS e FROM File('a/b')
            SYSTEM STOP TTL MERGES FORMAT Null
            SYSTEM START PULLING REPLICATION LOG ON CLUSTER c d.t
            SYSTEM STOP DISTRIBUTED SENDS t
            SYSTEM SYNC REPLICA ON CLUSTER c t IF EXISTS LIGHTWEIGHT FROM 'a', 'b'
            SYSTEM RESTORE REPLICA t
            SYSTEM RESTART REPLICAS
            SYSTEM RELOAD CONFIG ON CLUSTER c
            SYSTEM FLUSH DISTRIBUTED t SETTINGS a = 1
            SYSTEM CHECK REPLICAS t SETTINGS a = 1
            SYSTEM REPAIR REPLICAS t FROM 'r1' SETTINGS a = 1
            SYSTEM DROP REPLICA 'r' FROM TABLE d.t
            SYSTEM DROP REPLICA 'r' FROM DATABASE d
            SYSTEM DROP REPLICA 'r' FROM ZKPATH '/p'
            USE `database`
            SHOW DATABASES WHERE name NOT ILIKE 'a%' LIMIT 1
            SHOW CHANGED SETTINGS
            SHOW COLUMNS FROM d.t
            SHOW CREATE DATABASE d
            DESCRIBE TABLE numbers(1)
            EXISTS DATABASE d
            EXISTS VIEW v
            EXPLAIN QUERY TREE a = 1, b = 0 SELECT 1 SETTINGS c = 1
            """.lines().toList();

    @Test
    void conformanceStatementsParseAndSurvivePrinting() throws IOException {
        List<Case> cases = ConformanceStatements.all();
        assertThat(cases).hasSizeGreaterThan(1_000).anyMatch(Case::expectsSyntaxError);
        for (Case each : cases) {
            if (each.expectsSyntaxError()) {
                assertThatThrownBy(() -> PARSER.statement(each.sql()), each.sql())
                        .hasMessageStartingWith("Code: 62.");
            } else {
                assertThatCode(() -> assertSurvivesPrinting(each.sql(), PARSER.statement(each.sql())))
                        .as(each.sql())
                        .doesNotThrowAnyException();
            }
        }
    }

    @Test
    void canonicalSqlIsPrintedAsWritten() {
        for (String sql : CANONICAL) {
            assertThat(SqlPrinter.print(PARSER.statement(sql))).isEqualTo(sql);
        }
    }

    @Test
    void anyKeywordSurvivesAsAnyName() {
        List<String> keywords = Pattern.compile("\\b[A-Z]{2,}\\b")
                .matcher(String.join(" ", CANONICAL))
                .results()
                .map(word -> word.group())
                .distinct()
                .toList();
        Pattern oneLetterName = Pattern.compile("(?<![\\w'`/%])[a-z](?![\\w'`/%])");
        for (String canonical : CANONICAL) {
            for (String keyword : keywords) {
                String sql = oneLetterName.matcher(canonical).replaceAll("`" + keyword + "`");
                assertSurvivesPrinting(sql, PARSER.statement(sql));
            }
        }
    }

    @Test
    void mutatedStatementsAreRefusedCleanlyOrSurvivePrinting() throws IOException {
        List<String> corpus =
                ConformanceStatements.all().stream().map(Case::sql).distinct().toList();
        SplittableRandom random = new SplittableRandom(62);
        int accepted = 0;
        int rounds = 20_000;
        for (int round = 0; round < rounds; round++) {
            byte[] text = mutate(pieces(random, corpus), pieces(random, corpus), random);
            ParsedStatement parsed;
            try {
                parsed = PARSER.statement(text, 0, text.length).parsed();
            } catch (PandoException refused) {
                continue;
            }
            accepted++;
            assertSurvivesPrinting(new String(text, UTF_8), parsed);
        }
        assertThat(accepted).isBetween(rounds / 20, rounds - rounds / 20);
    }

    private static List<String> pieces(SplittableRandom random, List<String> corpus) {
        String sql = pick(random, random.nextInt(4) == 0 ? CANONICAL : corpus);
        return new ArrayList<>(
                PIECE.matcher(sql).results().map(piece -> piece.group()).toList());
    }

    private static byte[] mutate(List<String> pieces, List<String> donor, SplittableRandom random) {
        int place = random.nextInt(pieces.size());
        switch (random.nextInt(6)) {
            case 0 -> pieces.remove(place);
            case 1 -> pieces.add(place, pick(random, donor));
            case 2 -> pieces.set(place, pick(random, donor));
            case 3 -> pieces.set(place, "`" + pick(random, donor).strip() + "` ");
            case 4 -> {
                pieces.subList(place, pieces.size()).clear();
                pieces.addAll(donor.subList(random.nextInt(donor.size() + 1), donor.size()));
            }
            default -> {
                byte[] text = String.join("", pieces).getBytes(UTF_8);
                text[random.nextInt(text.length)] = (byte) random.nextInt(random.nextBoolean() ? 128 : 256);
                return text;
            }
        }
        return String.join("", pieces).getBytes(UTF_8);
    }

    private static String pick(SplittableRandom random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static void assertSurvivesPrinting(String sql, ParsedStatement parsed) {
        String printed = SqlPrinter.print(parsed);
        assertThatCode(() -> assertThat(PARSER.statement(printed)).isEqualTo(parsed))
                .as("%s printed as %s", sql, printed)
                .doesNotThrowAnyException();
    }
}
