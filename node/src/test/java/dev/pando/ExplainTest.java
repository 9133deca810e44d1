package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExplainTest extends OpenNode {
    private static final String QUERY =
            "SELECT v, count() FROM t WHERE p = 1 AND k >= 400 AND v < 600 GROUP BY v ORDER BY v LIMIT 3";

    @BeforeEach
    void fill() {
        db.execute(
                "CREATE TABLE t (p UInt8, k UInt32, v UInt32, INDEX by_v v TYPE minmax GRANULARITY 1) ENGINE = ReplacingMergeTree PARTITION BY p ORDER BY k SETTINGS index_granularity = 100");
        db.execute("INSERT INTO t SELECT intDiv(number, 1000), number % 1000, number % 1000 FROM numbers(3000)");
    }

    @Test
    void showsThePlanAndWhatEachIndexKeeps() {
        assertThat(rows("EXPLAIN " + QUERY).stream().map(String::strip))
                .containsExactly(
                        "Limit (3)",
                        "Sorting (v; the first 3)",
                        "Aggregating",
                        "Keys: v",
                        "Aggregates: count()",
                        "ReadFromMergeTree (default.t)",
                        "Columns: v",
                        "Filter: and(equals(p, 1), greaterOrEquals(k, 400), less(v, 600))",
                        "Indexes:",
                        "Partition",
                        "Keys: p",
                        "Parts: 1/3",
                        "Granules: 10/30",
                        "PrimaryKey",
                        "Keys: k",
                        "Parts: 1/1",
                        "Granules: 7/10",
                        "Skip",
                        "Name: by_v",
                        "Parts: 1/1",
                        "Granules: 3/7");
        assertThat(rows("EXPLAIN indexes = 0 " + QUERY)).noneMatch(line -> line.contains("Granules"));
    }

    @Test
    void theEstimateIsWhatTheQueryReads() {
        for (String query : List.of(QUERY, QUERY.replace("FROM t", "FROM t FINAL"))) {
            db.execute(query);
            assertThat(rows("SELECT read_rows FROM system.query_log WHERE query = ?", query))
                    .containsExactly(String.valueOf(db.query("EXPLAIN ESTIMATE " + query)
                            .toList()
                            .get(0)
                            .get(3)));
        }
    }
}
