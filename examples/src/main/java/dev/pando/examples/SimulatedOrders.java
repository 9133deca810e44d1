package dev.pando.examples;

import dev.pando.testkit.simulation.Simulator;
import dev.pando.testkit.simulation.Step;
import dev.pando.testkit.simulation.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Simulates a client that repeats an order until it is acknowledged. That is safe only while deduplication is on. */
public final class SimulatedOrders {
    private SimulatedOrders() {}

    public static void main(String[] arguments) {
        Simulator.of(orders(/* deduplicates= */ true)).verify(1, 20, Path.of("target"));
        System.out.println("20 seeds have passed");
    }

    static Workload orders(boolean deduplicates) {
        return scenario -> {
            scenario.start(1, 2)
                    .executeOnAll(
                            "CREATE TABLE orders (id UInt64) ENGINE = ReplicatedMergeTree('/orders', '{replica}') ORDER BY id");
            Set<Long> acknowledged = new TreeSet<>();
            scenario.standardFaults();
            scenario.operation("order", 1, step -> {
                String insert = "INSERT INTO orders SETTINGS insert_deduplicate = %d VALUES (%d)"
                        .formatted(deduplicates ? 1 : 0, step.number());
                while (step.attempt(step.anyNode(), insert).isPresent()) {
                    step.pause();
                }
                acknowledged.add((long) step.number());
            });
            scenario.invariant("no order is doubled", step -> {
                List<Long> ids = orderIds(step);
                require(Set.copyOf(ids).size() == ids.size(), "An order is doubled");
            });
            scenario.atRest(
                    "no order is lost", step -> require(orderIds(step).containsAll(acknowledged), "An order is lost"));
        };
    }

    private static List<Long> orderIds(Step step) {
        return step.query(step.anyNode(), "SELECT id FROM orders", row -> row.getLong("id"));
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
