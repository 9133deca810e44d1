package dev.pando.testkit.internal.simulation.workload;

import dev.pando.testkit.TestCluster;
import dev.pando.testkit.simulation.Scenario;
import dev.pando.testkit.simulation.Step;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * ON CLUSTER statements whose effect shows how often, and in what order, each ran: every one folds its number into the
 * single row of a table. At rest each host must have what the statuses in its queue add up to.
 */
record Tallies(Tables tables) {
    private static final long MODULUS = 1_000_000_007;
    private static final Pattern NUMBER = Pattern.compile("\\+ (\\d+)");

    private record Entry(long number, String status, String error) {}

    void declare(Scenario scenario) {
        TestCluster cluster = scenario.cluster();
        cluster.node("s1r1")
                .execute("CREATE TABLE tally ON CLUSTER %s (n UInt64) ENGINE = %s ORDER BY tuple()"
                        .formatted(tables.cluster(), tables.scheme.isReplicated ? "ReplicatedMergeTree" : "MergeTree"));
        tables.groups.forEach(group -> cluster.node(group.nodes().get(0)).execute("INSERT INTO tally VALUES (0)"));

        scenario.operation(
                "update on cluster",
                4,
                step -> step.execute(
                        step.anyNode(),
                        "ALTER TABLE tally ON CLUSTER %s UPDATE n = (n * 1009 + %d) %% %d WHERE 1 SETTINGS distributed_ddl_task_timeout = %d"
                                .formatted(
                                        tables.cluster(),
                                        step.number(),
                                        MODULUS,
                                        step.random().nextInt(3))));
        scenario.atRest("hosts have run each statement once, in order", step -> {
            step.execute(step.anyNode(), "SYSTEM FLUSH LOGS ON CLUSTER " + tables.cluster());
            step.sleep(Duration.ofSeconds(5));
            step.cluster().settle();
            step.nodes().forEach(node -> check(step, node));
        });
    }

    private static void check(Step step, String node) {
        List<Entry> entries = step.query(
                node,
                "SELECT query, status, exception_text FROM system.distributed_ddl_queue WHERE host = '%s' AND query LIKE 'ALTER TABLE tally%%' ORDER BY entry"
                        .formatted(step.cluster().node(node).address().host()),
                rows -> new Entry(
                        numberIn(String.valueOf(rows.getString(0))),
                        String.valueOf(rows.getString(1)),
                        String.valueOf(rows.getString(2))));
        Set<Long> possible = new HashSet<>(List.of(0L));
        for (Entry entry : entries) {
            if (!entry.status().equals("Finished")) {
                throw new AssertionError(
                        "A statement is stuck: %s has not run that of step %d".formatted(node, entry.number()));
            }
            List<Long> applied = possible.stream()
                    .map(value -> (value * 1009 + entry.number()) % MODULUS)
                    .toList();
            // One that has failed may have been applied all the same.
            if (entry.error().isEmpty()) {
                possible.clear();
            }
            possible.addAll(applied);
        }
        long found =
                step.query(node, "SELECT n FROM tally", rows -> rows.getLong(0)).get(0);
        if (!possible.contains(found)) {
            throw new AssertionError(
                    "A statement ran twice, out of order or never: %s has %d after %s".formatted(node, found, entries));
        }
    }

    private static long numberIn(String sql) {
        return Long.parseLong(
                NUMBER.matcher(sql).results().findFirst().orElseThrow().group(1));
    }
}
