package dev.pando.systemtests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random queries give the same rows through a Distributed table as on one table that has them all. */
class SameAnswersPropertyTest {
    private static final String COLUMNS =
            "(id UInt64, k Int16, s LowCardinality(String), n Nullable(Int32), a Array(UInt8), d Date)";
    private static final List<String> KEYS = List.of("k", "s", "n", "k % 3", "length(a)", "toYYYYMM(d)", "n > 0", "a");
    private static final List<String> AGGREGATES = List.of(
            "count()",
            "sum(k)",
            "min(n)",
            "max(s)",
            "avg(n)",
            "uniqExact(s, k)",
            "count(DISTINCT n)",
            "sumIf(id, k > 0)",
            "argMax(s, id)",
            "arraySort(groupArray(k))",
            "quantileExact(0.5)(k)",
            "sumArray(a)");
    private static final List<String> FILTERS = List.of(
            "1",
            "k = 3",
            "k IN (-2, 0, 7)",
            "k = -5 OR k = 5",
            "n IS NULL",
            "s LIKE '%1%'",
            "id > 1000",
            "has(a, 2)",
            "d >= '2024-02-01'",
            "k GLOBAL IN (SELECT k FROM $ WHERE n = 1)",
            "id > (SELECT avg(id) FROM $)",
            "arrayExists(x -> x > k, a)");

    private SplittableRandom random = new SplittableRandom(0);

    @ParameterizedTest
    @ValueSource(strings = {"k", "rand()", "cityHash64(s, k)"})
    void queriesAgree(String shardingKey) {
        random = new SplittableRandom(shardingKey.hashCode());
        try (TestCluster cluster =
                TestCluster.builder().shards(3).replicas(1).weights(1, 2, 5).start()) {
            cluster.executeOnAll("CREATE TABLE part %s ENGINE = MergeTree ORDER BY id".formatted(COLUMNS));
            TestNode node = cluster.node("s2r1");
            node.text("""
                    CREATE TABLE whole AS part;
                    CREATE TABLE spread AS part ENGINE = Distributed(test_cluster, default, part, %s);
                    INSERT INTO whole SELECT number, intHash32(number) %% 21 - 10, toString(number %% 13), nullIf(number %% 5, 4) - 1,
                        range(number %% 4), toDate('2024-01-01') + number %% 90 FROM numbers(300);
                    INSERT INTO spread SETTINGS distributed_foreground_insert = 1 SELECT * FROM whole""".formatted(shardingKey));

            for (int round = 0; round < 100; round++) {
                String query = query() + " SETTINGS optimize_skip_unused_shards = " + random.nextInt(2);
                assertThat(node.text(query.replace("$", "spread")))
                        .as(query)
                        .isEqualTo(node.text(query.replace("$", "whole")));
            }
        }
    }

    private String query() {
        String where = " WHERE (%s) AND (%s)".formatted(pick(FILTERS), random.nextBoolean() ? pick(FILTERS) : "1");
        String limit = pick(List.of("", " LIMIT 5", " LIMIT 3 OFFSET 4", " LIMIT 2 BY x", " LIMIT 1, 1 BY x LIMIT 4"));
        String key = pick(KEYS);
        String aggregate = pick(AGGREGATES);
        return switch (random.nextInt(8)) {
            case 0 -> "SELECT %s, %s FROM $%s".formatted(aggregate, pick(AGGREGATES), where);
            case 1 ->
                "SELECT %s AS x, %s FROM $%s GROUP BY x %s ORDER BY ALL%s"
                        .formatted(
                                key, aggregate, where, pick(List.of("", "WITH ROLLUP", "HAVING count() > 2")), limit);
            case 2 -> "SELECT DISTINCT %s AS x, %s FROM $%s ORDER BY ALL%s".formatted(key, pick(KEYS), where, limit);
            case 3 -> "SELECT %s AS x, id FROM $%s ORDER BY x DESC, id%s".formatted(key, where, limit);
            case 4 ->
                "SELECT %s FROM (SELECT * FROM $ %s)%s"
                        .formatted(
                                aggregate,
                                pick(List.of("", "ORDER BY id LIMIT 100", "UNION ALL SELECT * FROM $")),
                                where);
            case 5 ->
                "SELECT * FROM (SELECT k, %s FROM $%s GROUP BY k) WHERE k IN (1, 2, 3) ORDER BY k"
                        .formatted(aggregate, where);
            case 6 ->
                "SELECT e AS x, %s FROM $ ARRAY JOIN a AS e%s GROUP BY x ORDER BY ALL%s"
                        .formatted(aggregate, where, limit);
            default ->
                "SELECT count(), sum(c) FROM $ AS l GLOBAL %s JOIN (SELECT k + 5 AS j, count() AS c FROM $ GROUP BY j) AS r ON l.k = r.j%s"
                        .formatted(pick(List.of("INNER", "LEFT", "RIGHT", "FULL", "LEFT ANTI")), where);
        };
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
