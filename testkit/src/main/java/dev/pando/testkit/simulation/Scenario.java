package dev.pando.testkit.simulation;

import dev.pando.core.ErrorCode;
import dev.pando.testkit.ClusterBuilder;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Where a {@link Workload} starts its cluster, and declares what may happen to it. It is valid on the thread that it is given to. */
public final class Scenario {
    private final long seed;
    private final RandomGenerator random;
    final List<Action> actions = new ArrayList<>();
    String description = "custom";
    int operations = 200;
    private @Nullable Stage stage;

    Scenario(long seed, RandomGenerator random) {
        this.seed = seed;
        this.random = random;
    }

    /** Returns the chance with which a seed picks a topology, settings or features. */
    public RandomGenerator random() {
        return random;
    }

    /** Starts the run's one cluster. It is free of faults until the declaration ends, and the run closes it. */
    public TestCluster start(int shards, int replicas) {
        return start(TestCluster.builder().shards(shards).replicas(replicas));
    }

    /** Starts a cluster of any shape. The builder's mode and seed become those of the run. */
    public TestCluster start(ClusterBuilder builder) {
        if (stage != null) {
            throw new IllegalStateException("The workload has started a cluster already");
        }
        stage = new Stage(builder.mode(Mode.SIMULATED).seed(seed).start());
        return stage.cluster;
    }

    public TestCluster cluster() {
        return stage().cluster;
    }

    /** Adds to the errors that end a step under faults without failing the run. */
    public void expect(ErrorCode... codes) {
        stage().expectedErrors.addAll(List.of(codes));
    }

    /** Names what the seed picked, for the run's line. */
    public void describe(String text) {
        description = text;
    }

    /** Sets how many operations are drawn, which is otherwise 200. */
    public void length(int operationCount) {
        if (operationCount < 1) {
            throw new IllegalArgumentException("A run needs at least one operation, but has " + operationCount);
        }
        operations = operationCount;
    }

    /** Declares what a client may do. Two to eight clients run operations at once, drawn in proportion to their weights. */
    public void operation(String name, int weight, Consumer<Step> body) {
        actions.add(new Action(name, Action.Kind.OPERATION, weight, body));
    }

    /** Declares a fault, which runs beside the clients. It should undo what it did, after a {@link Step#pause}. */
    public void fault(String name, int weight, Consumer<Step> body) {
        actions.add(new Action(name, Action.Kind.FAULT, weight, body));
    }

    /** Declares the faults that lose no stored data: of processes, links, ZooKeeper, disks and clocks. The seed picks some. */
    public void standardFaults() {
        new StandardFaults(this, cluster()).declare();
    }

    /** Declares a check that runs after every ten operations, under faults, and once more at rest. */
    public void invariant(String name, Consumer<Step> check) {
        actions.add(new Action(name, Action.Kind.INVARIANT, 1, check));
    }

    /**
     * Declares a step that runs once all faults have healed and the cluster has settled. Such steps run one at a time in
     * the order of their declaration, and any error in one fails the run.
     */
    public void atRest(String name, Consumer<Step> check) {
        actions.add(new Action(name, Action.Kind.AT_REST, 1, check));
    }

    /** Declares what an operator must do once all faults have healed, before the cluster can settle. */
    public void repair(String name, Consumer<Step> body) {
        actions.add(new Action(name, Action.Kind.REPAIR, 1, body));
    }

    Stage stage() {
        return startedStage().orElseThrow(() -> new IllegalStateException("The workload has not started a cluster"));
    }

    Optional<Stage> startedStage() {
        return Optional.ofNullable(stage);
    }
}
