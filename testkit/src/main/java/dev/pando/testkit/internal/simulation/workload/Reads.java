package dev.pando.testkit.internal.simulation.workload;

import dev.pando.testkit.internal.simulation.model.Read;
import dev.pando.testkit.simulation.Scenario;
import dev.pando.testkit.simulation.Step;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Queries, whose answers the model checks. */
record Reads(Tables tables) {
    void declare(Scenario scenario) {
        scenario.operation("read", 15, step -> {
            long start = tables.moments.next();
            check(step, step.anyNode(), step.anyOf(tables.stored()), "", tables.scheme.isReplicated ? 0 : start);
        });
        if (tables.scheme.isReplicated) {
            scenario.operation(
                    "sequential read",
                    6,
                    step -> check(
                            step,
                            step.anyNode(),
                            step.anyOf(tables.stored()),
                            " SETTINGS select_sequential_consistency = 1",
                            tables.moments.next()));
            scenario.operation("sync and read", 2, step -> {
                String node = step.anyNode();
                long start = tables.moments.next();
                step.execute(node, "SYSTEM SYNC REPLICA events");
                check(step, node, Tables.EVENTS, "", start);
            });
        }
        if (tables.scheme.isDistributed) {
            scenario.operation("distributed read", 5, step -> checkDistributed(step, step.anyNode(), 0));
        }
    }

    /** Reads a node's own table, and fails unless the answer reflects all that was acknowledged by {@code freshAsOf}. */
    Read check(Step step, String node, String table, String settings, long freshAsOf) {
        long start = tables.moments.next();
        List<Read.Shown> rows = select(step, node, table + settings);
        Read read = new Read(Optional.of(node), start, tables.moments.next(), freshAsOf, rows);
        tables.groupOf(node).ledger(table).check(read).ifPresent(violation -> {
            throw new AssertionError(violation);
        });
        return read;
    }

    /** Each shard's rows must be an answer that one of its replicas could give. */
    void checkDistributed(Step step, String node, long freshAsOf) {
        long start = tables.moments.next();
        List<Read.Shown> rows = select(step, node, distributedSource(step));
        long end = tables.moments.next();
        IntStream.range(0, tables.shards).forEach(shard -> {
            Read read = new Read(
                    Optional.empty(),
                    start,
                    end,
                    freshAsOf,
                    rows.stream()
                            .filter(row -> tables.shardOf(row.id()) == shard)
                            .toList());
            List<Optional<String>> verdicts = tables.groups.stream()
                    .filter(group -> group.shard() == shard)
                    .map(group -> group.events().check(read))
                    .toList();
            if (verdicts.stream().allMatch(Optional::isPresent)) {
                throw new AssertionError(verdicts.get(0).orElseThrow());
            }
        });
    }

    /** Returns one of the ways to read every row of every shard. */
    private String distributedSource(Step step) {
        String source = step.anyOf(List.of(
                Tables.DISTRIBUTED,
                Tables.DISTRIBUTED + " ORDER BY id DESC LIMIT 1000000",
                Tables.DISTRIBUTED
                        + " WHERE bucket GLOBAL IN (SELECT number FROM numbers(%d))".formatted(Tables.PARTITIONS),
                "(SELECT id, bucket, payload, version FROM cluster(%s, default.events))".formatted(tables.cluster())));
        return "%s SETTINGS load_balancing = '%s', prefer_localhost_replica = %d, max_replica_delay_for_distributed_queries = %d"
                .formatted(
                        source,
                        step.anyOf(List.of("random", "in_order", "first_or_random", "round_robin")),
                        step.random().nextInt(2),
                        step.anyOf(List.of(1, 300)));
    }

    private static List<Read.Shown> select(Step step, String node, String source) {
        return step.query(node, "SELECT * FROM " + source, rows -> {
            Alters.checkAddedColumns(rows);
            return new Read.Shown(
                    rows.getLong(0), (int) rows.getLong(1), String.valueOf(rows.getString(2)), rows.getLong(3));
        });
    }
}
