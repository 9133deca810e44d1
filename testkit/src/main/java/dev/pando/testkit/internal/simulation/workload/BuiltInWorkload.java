package dev.pando.testkit.internal.simulation.workload;

import dev.pando.testkit.TestCluster;
import dev.pando.testkit.simulation.Scenario;
import dev.pando.testkit.simulation.Simulator;
import dev.pando.testkit.simulation.Workload;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** Every engine and statement that Pando has for keeping rows, under every fault that it claims to survive. */
public final class BuiltInWorkload implements Workload {
    private static final List<Scheme> SCHEMES = List.of(
            Scheme.PLAIN, Scheme.REPLICATED, Scheme.REPLICATED, Scheme.REPLICATED, Scheme.LOGICAL, Scheme.PHYSICAL);

    public static final String DEFAULT_LAYOUT = "columnar";

    private final String layout;

    BuiltInWorkload(String layout) {
        this.layout = layout;
    }

    /** Returns the simulator that {@code pando simulate} runs. */
    public static Simulator simulator() {
        return simulator(DEFAULT_LAYOUT);
    }

    public static Simulator simulator(String layout) {
        return Simulator.of(new BuiltInWorkload(layout))
                .replayedBy(
                        (seed, steps) -> "pando simulate --seed " + seed + (steps.isEmpty() ? "" : " --steps " + steps)
                                + (layout.equals(DEFAULT_LAYOUT) ? "" : " --layout " + layout));
    }

    @Override
    public void declare(Scenario scenario) {
        RandomGenerator random = scenario.random();
        Tables tables = new Tables(SCHEMES.get(random.nextInt(SCHEMES.size())), layout, random);
        scenario.describe(tables.toString());
        TestCluster cluster = scenario.start(tables.shards, tables.replicas);
        tables.definitions().forEach(cluster::executeOnAll);

        boolean hasAlters = random.nextInt(3) == 0;
        Reads reads = new Reads(tables);
        Partitions partitions = new Partitions(tables);
        scenario.standardFaults();
        new Inserts(tables, !hasAlters).declare(scenario);
        reads.declare(scenario);
        new Upkeep(tables).declare(scenario);
        List<Consumer<Scenario>> features =
                List.of(new Mutations(tables)::declare, partitions::declareDrops, partitions::declareReplacements);
        features.stream().filter(feature -> random.nextBoolean()).forEach(feature -> feature.accept(scenario));
        if (hasAlters) {
            new Alters(tables).declare(scenario);
        }
        boolean hasDetaches = random.nextInt(3) == 0;
        if (hasDetaches) {
            partitions.declareDetaches(scenario);
        }
        if (tables.scheme == Scheme.REPLICATED) {
            Disasters disasters = new Disasters(tables);
            int pick = random.nextInt(7);
            if (pick < 3 && !hasAlters && !tables.hasView) {
                disasters.declareWipe(scenario);
            } else if (pick == 3 && !hasDetaches) {
                disasters.declareDamage(scenario);
            } else if (pick == 4) {
                disasters.declareEmptyZooKeeper(scenario);
            } else if (pick == 5 && !hasDetaches && !tables.hasView) {
                disasters.declareMistakenDrop(scenario);
            } else {
                // The disasters' repairs know only of the main tables.
                new Variants(random).declare(scenario);
            }
        }
        if (tables.scheme.isDistributed && random.nextInt(3) == 0) {
            new Tallies(tables).declare(scenario);
        }
        if (tables.scheme.isDistributed && random.nextInt(3) == 0) {
            new Reconfigurations(tables).declare(scenario);
        }
        new Convergence(tables, reads).declare(scenario);
        if (tables.scheme.isDistributed && !hasAlters) {
            new Comparisons(tables).declare(scenario);
        }
    }
}
