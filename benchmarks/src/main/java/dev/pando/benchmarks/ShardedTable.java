package dev.pando.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.Address;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * A table on 2 shards x 2 replicas that speak ClickHouse's HTTP interface, and a Distributed table over it on the first.
 *
 * @param nodes s1r1, s1r2, s2r1 and s2r2
 */
record ShardedTable(List<Address> nodes, String name) implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(20);
    private static final Duration LONGEST_LAG = Duration.ofMinutes(1);

    static ShardedTable create(List<Address> nodes, String name, boolean isReplicated) {
        String engine =
                isReplicated ? "ReplicatedMergeTree('{namespace}/%s', '{replica}')".formatted(name) : "MergeTree()";
        for (Address node : nodes) {
            HttpSql.run(
                    node,
                    "CREATE TABLE %s (id UInt64, day Date, counter UInt32, country String, duration UInt32, url String) ENGINE = %s ORDER BY (counter, day)"
                            .formatted(name, engine));
        }
        HttpSql.run(
                nodes.get(0),
                "CREATE TABLE all_%s AS %1$s ENGINE = Distributed(%s_consistency_cluster, default, %1$s, id)"
                        .formatted(name, isReplicated ? "physical" : "logical"));
        return new ShardedTable(nodes, name);
    }

    /** Returns rows as TabSeparated, the same for the same arguments. Their ids count up, so each shard gets half. */
    static byte[] rows(long firstId, int count) {
        SplittableRandom random = new SplittableRandom(firstId);
        StringBuilder text = new StringBuilder();
        for (long id = firstId; id < firstId + count; id++) {
            text.append(id)
                    .append("\t2026-01-")
                    .append(random.nextInt(10, 30))
                    .append('\t')
                    .append(random.nextInt(100_000))
                    .append("\tcountry-")
                    .append(random.nextInt(50))
                    .append('\t')
                    .append(random.nextInt(3600))
                    .append("\t/articles/")
                    .append(random.nextInt(1_000_000))
                    .append('\n');
        }
        return text.toString().getBytes(UTF_8);
    }

    void insert(byte[] rows) {
        HttpSql.run(nodes.get(0), "INSERT INTO all_" + name + " FORMAT TabSeparated\n", rows);
    }

    void awaitOnEveryReplica(long rowsInShard) {
        long start = System.nanoTime();
        for (Address node : nodes) {
            for (long count = count(node); count != rowsInShard; count = count(node)) {
                if (count > rowsInShard || System.nanoTime() - start > LONGEST_LAG.toNanos()) {
                    throw new IllegalStateException(
                            "%s has %d rows of %s, not %d".formatted(node, count, name, rowsInShard));
                }
                LockSupport.parkNanos(POLL.toNanos());
            }
        }
    }

    void optimize() {
        nodes.forEach(node -> HttpSql.run(node, "OPTIMIZE TABLE " + name + " FINAL"));
    }

    /** Runs a query in which {@code %s} stands for the Distributed table. */
    String query(String template) {
        return HttpSql.run(nodes.get(0), template.formatted("all_" + name));
    }

    /** Ends the background work, which would otherwise fall into the next measurement. */
    @Override
    public void close() {
        HttpSql.run(nodes.get(0), "DROP TABLE all_" + name);
        nodes.forEach(node -> HttpSql.run(node, "DROP TABLE " + name));
    }

    private long count(Address node) {
        return Long.parseLong(HttpSql.run(node, "SELECT count() FROM " + name));
    }
}
