package dev.pando.testkit.internal.simulation.workload;

import dev.pando.testkit.simulation.Scenario;
import java.util.ArrayList;
import java.util.List;

/** What an operator does that must change no row. */
record Upkeep(Tables tables) {
    void declare(Scenario scenario) {
        scenario.operation(
                "optimize",
                2,
                step -> step.execute(
                        step.anyNode(),
                        "OPTIMIZE TABLE events PARTITION %d FINAL"
                                .formatted(step.random().nextInt(Tables.PARTITIONS))));
        List<String> activities = new ArrayList<>(List.of("MERGES"));
        if (tables.scheme.isReplicated) {
            activities.addAll(List.of("FETCHES", "REPLICATION QUEUES", "REPLICATED SENDS", "PULLING REPLICATION LOG"));
            scenario.fault("restart replica", 2, step -> step.execute(step.anyNode(), "SYSTEM RESTART REPLICA events"));
        }
        if (tables.scheme.isDistributed) {
            activities.add("DISTRIBUTED SENDS");
            scenario.operation(
                    "flush", 1, step -> step.execute(step.anyNode(), "SYSTEM FLUSH DISTRIBUTED " + Tables.DISTRIBUTED));
        }
        scenario.fault("stop an activity", 2 * activities.size(), step -> {
            String node = step.anyNode();
            String activity = step.anyOf(activities);

            step.attempt(node, "SYSTEM STOP " + activity);
            step.pause();
            step.execute(node, "SYSTEM START " + activity);
        });
    }
}
