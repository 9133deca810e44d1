package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** FINAL and merges against the engines' rules applied to a list, with groups that span many granules and parts. */
class EngineFamilyTest extends OpenNode {
    private record Row(int key, int id, int version, int sign) {
        @Override
        public String toString() {
            return key + " " + id + " " + version + " " + sign;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void replacingKeepsTheLastOfTheHighestVersion(int seed) {
        compare(
                "ReplacingMergeTree(version)",
                seed,
                group -> List.of(group.stream()
                        .reduce((best, row) -> row.version >= best.version ? row : best)
                        .orElseThrow()));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void summingAddsUpAndKeepsTheFirstOfTheRest(int seed) {
        compare(
                "SummingMergeTree(version)",
                seed,
                group -> List.of(new Row(
                        group.get(0).key,
                        group.get(0).id,
                        group.stream().mapToInt(Row::version).sum(),
                        group.get(0).sign)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void collapsingShowsTheLastStateUnlessItIsCancelled(int seed) {
        List<Row> rows = load("CollapsingMergeTree(sign)", seed, 4);
        assertThat(rows("SELECT * FROM t FINAL ORDER BY key")).isEqualTo(expected(rows, group -> {
            int balance = group.stream().mapToInt(Row::sign).sum();
            boolean isLive = balance > 0 || (balance == 0 && group.get(group.size() - 1).sign > 0);
            return group.stream().filter(row -> isLive && row.sign > 0).reduce((earlier, later) -> later).stream()
                    .toList();
        }));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void versionedCollapsingKeepsTheBalanceOfEachVersion(int seed) {
        load("VersionedCollapsingMergeTree(sign, version)", seed, 25);
        List<String> balances = rows(
                "SELECT key, version, sum(sign) AS s, abs(s) FROM t GROUP BY key, version HAVING s != 0 ORDER BY 1, 2");
        String left = "SELECT key, version, sum(sign), count() FROM t %s GROUP BY key, version ORDER BY 1, 2";
        assertThat(rows(left.formatted("FINAL"))).isEqualTo(balances);
        optimize("");
        assertThat(rows(left.formatted(""))).isEqualTo(balances);
    }

    @Test
    void deduplicateSeesRepeatsInAnyPartOfAGroup() {
        load("MergeTree", 1, 120);
        List<String> first = rows("SELECT key, min(id), version FROM t GROUP BY key, version ORDER BY 1, 2");
        optimize("DEDUPLICATE BY key, version");
        assertThat(rows("SELECT key, id, version FROM t ORDER BY 1, 2")).isEqualTo(first);
    }

    @Test
    void finalDoesNotPruneTheRowThatReplacesAMatch() {
        db.execute("""
                CREATE TABLE t (day Date, k UInt8, v UInt8, INDEX by_v v TYPE minmax) ENGINE = ReplacingMergeTree
                PARTITION BY day ORDER BY k""");
        db.execute("INSERT INTO t VALUES ('2024-02-02', 1, 10)");
        db.execute("INSERT INTO t VALUES ('2024-01-01', 1, 20)");
        for (String condition : List.of("day = '2024-02-02'", "v = 10", "_part = '20240202_1_1_0'")) {
            assertThat(rows("SELECT v FROM t FINAL WHERE " + condition))
                    .as(condition)
                    .isEmpty();
        }
        assertThat(rows("SELECT v FROM t FINAL WHERE k = 1 SETTINGS force_primary_key = 1"))
                .containsExactly("20");
    }

    @Test
    void sumsKeepTheirTypes() {
        db.execute(
                "CREATE TABLE t (k UInt8, n Nullable(Int8), d Decimal(30, 1), f Float32, b Bool) ENGINE = SummingMergeTree ORDER BY k");
        db.execute(
                "INSERT INTO t VALUES (1, 100, 0.5, 0.25, true), (1, NULL, 1, 1, true), (1, 100, 0, 0, false), (2, NULL, 0, 0, false)");
        assertThat(rows("SELECT * FROM t")).containsExactly("1 -56 1.5 1.25 true");
    }

    @Test
    void theEngineKeepsItsColumnsAsTheyAre() {
        db.execute("CREATE TABLE t (k UInt8, v UInt8, gone UInt8) ENGINE = ReplacingMergeTree(v, gone) ORDER BY k");
        assertRefused("ALTER TABLE t UPDATE v = 1 WHERE 1", ErrorCode.CANNOT_UPDATE_COLUMN, "v");
        assertRefused(
                "ALTER TABLE t RENAME COLUMN v TO w", ErrorCode.ALTER_OF_COLUMN_IS_FORBIDDEN, "argument of the engine");
        assertRefused(
                "ALTER TABLE t MODIFY COLUMN v Int8", ErrorCode.ALTER_OF_COLUMN_IS_FORBIDDEN, "argument of the engine");
        assertRefused("OPTIMIZE TABLE t FINAL CLEANUP", ErrorCode.SUPPORT_IS_DISABLED, "allow_experimental");
        db.execute("ALTER TABLE t MODIFY COLUMN v UInt32");
    }

    private void compare(String engine, int seed, UnaryOperator<List<Row>> rule) {
        List<String> expected = expected(load(engine, seed, 25), rule);
        assertThat(rows("SELECT * FROM t FINAL ORDER BY key")).isEqualTo(expected);
        assertThat(rows("SELECT * FROM t FINAL WHERE key = 3"))
                .isEqualTo(expected.stream().filter(row -> row.startsWith("3 ")).toList());
        optimize("");
        assertThat(rows("SELECT * FROM t ORDER BY key")).isEqualTo(expected);
    }

    private void optimize(String options) {
        db.execute("SYSTEM START MERGES t");
        db.execute("OPTIMIZE TABLE t FINAL " + options);
    }

    private List<Row> load(String engine, int seed, int parts) {
        Random random = new Random(seed);
        db.execute(
                "CREATE TABLE t (key UInt8, id UInt32, version UInt32, sign Int8) ENGINE = %s ORDER BY key SETTINGS index_granularity = %d"
                        .formatted(engine, 1 + seed % 4));
        db.execute("SYSTEM STOP MERGES t");
        db.execute("SET optimize_on_insert = 0");
        List<Row> rows = new ArrayList<>();
        for (int part = 0; part < parts; part++) {
            StringJoiner tuples = new StringJoiner(", ");
            for (int count = 1 + random.nextInt(20); count > 0; count--) {
                Row row = new Row(random.nextInt(6), rows.size(), 1 + random.nextInt(4), random.nextBoolean() ? 1 : -1);
                rows.add(row);
                tuples.add("(" + row.toString().replace(' ', ',') + ")");
            }
            db.execute("INSERT INTO t VALUES " + tuples);
        }
        return rows;
    }

    private static List<String> expected(List<Row> rows, UnaryOperator<List<Row>> rule) {
        return rows.stream()
                .collect(Collectors.groupingBy(Row::key, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(group -> rule.apply(group).stream())
                .map(Row::toString)
                .toList();
    }

    @Test
    void finalSumsAMapOfWhichOneArrayIsReadEvenAfterAnUpdateMadeThemUneven() {
        db.execute(
                "CREATE TABLE maps (k UInt8, hitsMap Nested(page UInt8, hits UInt8)) ENGINE = SummingMergeTree ORDER BY k");
        db.execute("INSERT INTO maps VALUES (1, [1, 2], [3, 4])");
        db.execute("ALTER TABLE maps UPDATE `hitsMap.hits` = [7] WHERE 1 SETTINGS mutations_sync = 1");
        db.execute("INSERT INTO maps VALUES (1, [3, 1], [5, 1])");
        assertThat(rows("SELECT hitsMap.hits FROM maps FINAL")).containsExactly("[8, 5]");
    }
}
