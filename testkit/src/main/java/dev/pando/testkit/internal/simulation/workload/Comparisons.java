package dev.pando.testkit.internal.simulation.workload;

import dev.pando.testkit.simulation.Scenario;
import dev.pando.testkit.simulation.Step;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** SYSTEM CHECK REPLICAS and REPAIR REPLICAS. They refuse replicas whose columns differ, so nothing may be altered. */
record Comparisons(Tables tables) {
    private static final String CHECK = "SYSTEM CHECK REPLICAS " + Tables.DISTRIBUTED;

    /** A repair puts the histories out of date, so this comes after every check that uses them. */
    void declare(Scenario scenario) {
        scenario.operation("check replicas", 1, step -> step.execute(step.anyNode(), CHECK));
        scenario.atRest("a check finds the partitions that differ", this::check);
        if (tables.scheme == Scheme.LOGICAL) {
            scenario.atRest("a repair copies its source", this::repair);
        }
    }

    private void check(Step step) {
        Set<String> expected = new TreeSet<>();
        for (int shard = 1; shard <= tables.shards; shard++) {
            List<List<String>> replicas =
                    nodesOf(step, shard).stream().map(node -> rows(step, node)).toList();
            for (int partition = 0; partition < Tables.PARTITIONS; partition++) {
                String prefix = partition + " ";
                if (replicas.stream()
                                .map(rows -> rows.stream()
                                        .filter(row -> row.startsWith(prefix))
                                        .toList())
                                .distinct()
                                .count()
                        > 1) {
                    expected.add("%d/%d differs".formatted(shard, partition));
                }
            }
        }
        Set<String> reported = new TreeSet<>(step.query(
                step.anyNode(),
                CHECK,
                row -> "%d/%s %s"
                        .formatted(row.getLong("shard_num"), row.getString("partition_id"), row.getString("status"))));
        if (!reported.equals(expected)) {
            throw new AssertionError("A check is wrong: it reports %s, and not %s".formatted(reported, expected));
        }
    }

    private void repair(Step step) {
        List<String> replicas = nodesOf(step, 1 + step.random().nextInt(tables.shards));
        String source = step.anyOf(replicas);
        List<String> before = rows(step, source);
        step.execute(step.anyNode(), "SYSTEM REPAIR REPLICAS %s FROM '%s'".formatted(Tables.DISTRIBUTED, source));
        for (String node : replicas) {
            step.cluster().node(node).cutPower();
            step.start(node);
            if (!rows(step, node).equals(before)) {
                throw new AssertionError(
                        "A repair is wrong: %s does not have the rows that %s had".formatted(node, source));
            }
        }
    }

    private static List<String> nodesOf(Step step, int shard) {
        return step.nodes().stream()
                .filter(node -> step.cluster().node(node).shard() == shard)
                .toList();
    }

    private static List<String> rows(Step step, String node) {
        return step.query(
                node,
                "SELECT bucket, id, payload, version FROM events ORDER BY id, version",
                row -> "%d %d %s %d".formatted(row.getLong(0), row.getLong(1), row.getString(2), row.getLong(3)));
    }
}
