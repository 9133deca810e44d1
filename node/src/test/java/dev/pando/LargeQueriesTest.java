package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries over enough rows to take the paths that small ones never do, each against a form that takes none of them. */
class LargeQueriesTest extends OpenNode {
    private static final String ROWS = """
            SELECT number AS id, intHash32(number) % 150000 AS user, toString(intHash64(number) % 100000) AS page,
                toLowCardinality(toString(number % 5)) AS kind, if(number % 7 = 0, NULL, intHash32(number) % 90000) AS age,
                if(number % 1000 = 0, nan, intHash32(number + 1) % 5000 / 8 - 300) AS score, range(number % 3) AS tags
            FROM numbers(250000)""";

    @Test
    void givesWhatTheSameRowsGiveWithoutATable() {
        db.execute("CREATE TABLE t ENGINE = MergeTree ORDER BY id AS " + ROWS);
        for (String query : List.of(
                "SELECT * FROM %s ORDER BY score DESC, id LIMIT 30",
                "SELECT * FROM %s WHERE kind = '3' ORDER BY score NULLS FIRST, id DESC LIMIT 1000, 5",
                "SELECT page, tags, id FROM %s ORDER BY intHash64(id) LIMIT 7",
                "SELECT page, id FROM %s ORDER BY page DESC, id LIMIT 7",
                "SELECT kind, max(page), argMin(tags, intHash64(id)), sum(age), countIf(score >= -0.) FROM %s GROUP BY kind ORDER BY kind",
                "SELECT kind, age, max(kind), count() AS c FROM %s GROUP BY kind, age ORDER BY c DESC, kind, age LIMIT 9",
                "SELECT page, count() AS c, min((tags, id)) FROM %s GROUP BY page ORDER BY c DESC, page LIMIT 9")) {
            assertThat(rows(query.formatted("t")))
                    .as(query)
                    .isNotEmpty()
                    .isEqualTo(rows(query.formatted("(" + ROWS + ")")));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"max_threads = 1", "max_threads = 4", "max_threads = 2, max_memory_usage = '40M'"})
    void manyGroupsGetAllTheirRows(String settings) {
        assertThat(rows("""
                SELECT count(), sum(c), countIf(total != 3 * k + 600000 OR last != toString(k + 400000)) FROM (
                    SELECT number % 200000 AS k, count() AS c, sum(number) AS total, toString(max(number)) AS last
                    FROM numbers_mt(600000) GROUP BY k) SETTINGS\s""" + settings)).containsExactly("200000 600000 0");
    }

    @Test
    void largeConstantsAreNotRepeatedForEachRow() {
        String rows = "(SELECT number, repeat('x', 50000) AS text FROM numbers(300000))";
        assertThat(rows("""
        SELECT count(), sum(c), countIf(seen != [k, k + 150000]) FROM (
            SELECT number %% 150000 AS k, count(text) AS c, groupArray(number) AS seen FROM %s GROUP BY k)
        SETTINGS max_threads = 1""".formatted(rows))).containsExactly("150000 300000 0");
        assertThat(rows("SELECT number, length(materialize(text)) FROM (SELECT * FROM %s ORDER BY number DESC LIMIT 2)"
                        .formatted(rows)))
                .containsExactly("299999 50000", "299998 50000");
    }

    @Test
    void distinctCountKeepsNoLargeConstantForEachGroup() {
        assertThat(rows("""
        SELECT count(), sum(alone), sum(paired), sum(absent) FROM (
            SELECT uniqExact(repeat('x', 50000)) AS alone, uniqExact(repeat('x', 50000), number) AS paired,
                uniqExact(CAST(NULL AS Nullable(String))) AS absent
            FROM numbers(300000) GROUP BY number % 150000)""")).containsExactly("150000 150000 300000 0");
    }

    @Test
    void lowCardinalityKeysSpillWhenAskedTo() {
        assertThat(rows("""
        SELECT count() FROM (
            SELECT toLowCardinality(toString(number) || repeat('x', 100)) AS text, number % 2 AS odd, count()
            FROM numbers(600000) GROUP BY text, odd)
        SETTINGS max_threads = 1, max_memory_usage = '60M', max_bytes_before_external_group_by = '15M'""")).containsExactly("600000");
    }

    @Test
    void oneThreadAddsAGroupsRowsInOrder() {
        assertThat(rows("""
                SELECT countIf(seen != [k, k + 200000, k + 400000]) FROM (
                    SELECT number % 200000 AS k, groupArray(number) AS seen FROM numbers(600000) GROUP BY k)
                SETTINGS max_threads = 1""")).containsExactly("0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "kind", "user"})
    void distinctCountsAgreeWithSetsKeptForEachGroup(String key) {
        String query = "SELECT count(), sum(cityHash64(*)) FROM (SELECT %s count(), %s, %s FROM (%s) %s)";
        String selected = key.isEmpty() ? "" : key + ",";
        String grouping = key.isEmpty() ? "" : "GROUP BY " + key;

        assertThat(rows(query.formatted(selected, "uniqExact(age)", "uniqExact(page, kind)", ROWS, grouping)))
                .isEqualTo(rows(query.formatted(
                        selected, "uniqExactIf(age, 1)", "uniqExactIf(page, kind, 1)", ROWS, grouping)));
    }

    @Test
    void wholeColumnsGiveWhatSingleValuesGive() {
        List<String> values = List.of(
                "0",
                "1",
                "7",
                "-3",
                "255",
                "2147483647",
                "4294967295",
                "4294967296",
                "9007199254740993",
                "-9223372036854775808",
                "9223372036854775807",
                "18446744073709551615",
                "0.5",
                "-0.",
                "nan",
                "inf",
                "-inf",
                "toDecimal64(-7.5, 1)",
                "toDecimal32(7, 0)");
        for (String left : values) {
            for (String right : values) {
                // Arrays compare their elements one pair at a time, and so do not take the loops over columns.
                String ordered = "NOT isNaN(toFloat64(a)) AND NOT isNaN(toFloat64(b))";
                assertThat(rows("""
SELECT countIf(if(%s, (a < b, a = b, a >= %s) != ([a] < [b], [a] = [b], [a] >= [b]), a <= b OR a > b OR NOT a != b))
FROM (SELECT materialize(%s) AS a, materialize(%s) AS b)""".formatted(ordered, right, left, right)))
                        .as("%s and %s", left, right)
                        .containsExactly("0");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {2, 3, 7, 1000, 65_536, 2_147_483_647})
    void divisionByAConstantIsExact(long divisor) {
        assertThat(rows("""
SELECT countIf(intDiv(x, %1$d) != intDiv(x, materialize(%1$d)) OR x %% %1$d != x %% materialize(%1$d))
FROM (SELECT arrayJoin([number, toUInt64(4294967295 - number), intHash32(number)]) AS x FROM numbers(70000))""".formatted(divisor))).containsExactly("0");
    }

    @Test
    void largeBlocksAreWrittenBesideTheReadingAndStillAllOrNothing() {
        db.execute(
                "CREATE TABLE t (id UInt64, kind String, text String, CONSTRAINT allowed CHECK id != 50000) ENGINE = MergeTree ORDER BY -id");
        String insert =
                "INSERT INTO t SELECT number + %d, toString(number %% 3), repeat('x', 200) FROM numbers(250000) SETTINGS max_insert_block_size = 100000, max_threads = 2";

        assertThatThrownBy(() -> db.execute(insert.formatted(0))).hasMessageContaining("allowed");
        db.execute(insert.formatted(60_000));

        assertThat(rows("SELECT count(), min(id), countIf(kind != toString(id % 3)) FROM t"))
                .containsExactly("250000 60000 0");
    }
}
