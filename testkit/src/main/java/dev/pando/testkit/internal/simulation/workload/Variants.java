package dev.pando.testkit.internal.simulation.workload;

import dev.pando.testkit.simulation.Scenario;
import dev.pando.testkit.simulation.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.random.RandomGenerator;

/** A second replicated table, of an engine that combines rows, with a TTL and throttled fetches. */
final class Variants {
    private static final String FIRST = "(%1$d, 1, 1, '2100-01-01'), (-%1$d, 1, 1, '1971-01-01')";
    private static final String ADDING = "(%1$d, 2, 1, '2100-01-01')";
    private static final String CANCELLING = "(%1$d, 1, -1, '2100-01-01'), " + ADDING;

    private static final List<Engine> ENGINES = List.of(
            new Engine("Replacing", ", amount", "UInt64", ADDING, 2),
            new Engine("Summing", ", amount", "UInt64", ADDING, 3),
            new Engine("Aggregating", "", "SimpleAggregateFunction(sum, UInt64)", ADDING, 3),
            new Engine("Collapsing", ", sign", "UInt64", CANCELLING, 2),
            new Engine("VersionedCollapsing", ", sign, amount", "UInt64", CANCELLING, 2));

    private final Engine engine;

    /** The keys of which both inserts were acknowledged. */
    private final Set<Integer> complete = new TreeSet<>();

    /** An engine, the rows of a key's second insert, and the amount that the key then has. */
    private record Engine(String name, String arguments, String amountType, String second, long amount) {}

    Variants(RandomGenerator random) {
        this.engine = ENGINES.get(random.nextInt(ENGINES.size()));
    }

    void declare(Scenario scenario) {
        scenario.cluster().executeOnAll("""
                CREATE TABLE combined (key Int64, amount %s, sign Int8, expires Date)
                ENGINE = Replicated%sMergeTree('/combined', '{replica}'%s) ORDER BY key TTL expires
                SETTINGS max_replicated_fetches_network_bandwidth = 20000, max_replicated_sends_network_bandwidth = 30000""".formatted(engine.amountType, engine.name, engine.arguments));
        scenario.operation("insert rows that combine", 4, this::insert);
        scenario.operation("alter on every replica", 1, Variants::alter);
        scenario.atRest("rows combine and expire alike", this::check);
    }

    private void insert(Step step) {
        for (String rows : List.of(FIRST, engine.second)) {
            step.execute(
                    step.anyNode(),
                    "INSERT INTO combined (key, amount, sign, expires) VALUES " + rows.formatted(step.number()));
        }
        complete.add(step.number());
    }

    private static void alter(Step step) {
        String column = "added_" + step.number();
        step.execute(
                step.anyNode(), "ALTER TABLE combined ADD COLUMN %s String SETTINGS alter_sync = 2".formatted(column));
        for (String node : step.nodes()) {
            if (!step.query(node, "DESCRIBE TABLE combined", rows -> String.valueOf(rows.getString(0)))
                    .contains(column)) {
                throw new AssertionError("An ALTER did not wait: %s lacks %s".formatted(node, column));
            }
        }
    }

    private void check(Step step) {
        step.execute(step.anyNode(), "OPTIMIZE TABLE combined FINAL SETTINGS alter_sync = 2");
        Set<List<String>> parts = new HashSet<>();
        for (String node : step.nodes()) {
            step.execute(node, "SYSTEM SYNC REPLICA combined");
            List<String> rows =
                    step.query(node, "SELECT key, amount FROM combined", row -> row.getLong(0) + " " + row.getLong(1));
            for (int key : complete) {
                List<String> own = rows.stream()
                        .filter(row -> row.matches("-?" + key + " .*"))
                        .toList();
                if (!own.equals(List.of(key + " " + engine.amount))) {
                    throw new AssertionError("Rows combine or expire wrongly: %s on %s has %s for key %d"
                            .formatted(engine.name, node, own, key));
                }
            }
            parts.add(step.query(
                    node,
                    "SELECT concat(name, hash_of_all_files) FROM system.parts WHERE table = 'combined' ORDER BY name",
                    row -> String.valueOf(row.getString(0))));
        }
        if (parts.size() > 1) {
            throw new AssertionError("Replicas differ: they hold " + parts);
        }
    }
}
