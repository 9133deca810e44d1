package dev.pando.testkit;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.internal.cluster.ClusterMember;
import dev.pando.testkit.internal.cluster.Conditions;
import dev.pando.testkit.internal.cluster.Settling;
import dev.pando.testkit.internal.cluster.World;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pando nodes and their ZooKeeper inside one JVM, with the means to break them. Clusters share nothing, so tests may
 * run in parallel.
 *
 * <pre>{@code
 * try (TestCluster cluster = TestCluster.builder().shards(1).replicas(3).start()) {
 *     cluster.executeOnAll("CREATE TABLE t (k UInt32) ENGINE = ReplicatedMergeTree('/t', '{replica}') ORDER BY k");
 *     cluster.isolate("s1r3");
 *     cluster.node("s1r1").execute("INSERT INTO t VALUES (1)");
 *     cluster.heal();
 *     cluster.settle();
 *     assertThat(cluster).table("t").isPhysicallyConsistent().hasRowCount(1);
 * }
 * }</pre>
 *
 * <p>A simulated cluster may be used only by the thread that started it and by its {@linkplain #startClient clients},
 * and it moves only while one of them is calling it. Any thread may use a real one.
 */
public final class TestCluster implements AutoCloseable {
    private final Mode mode;
    private final World world;
    private final Conditions conditions;
    private final List<TestNode> nodes;
    private final Settling settling;
    private final SplittableRandom random;
    private final AtomicBoolean isClosed = new AtomicBoolean();

    TestCluster(Mode mode, long seed, Conditions conditions, List<ClusterMember> members) {
        this.mode = mode;
        this.world = conditions.world();
        this.conditions = conditions;
        Settling shared = new Settling(members, conditions);
        this.settling = shared;
        this.nodes =
                members.stream().map(member -> new TestNode(member, shared)).toList();
        // Not the seed itself, or a workload would draw the numbers that the simulation draws.
        this.random = new SplittableRandom(~seed);
    }

    /** Starts from one shard of two replicas, simulated with seed 0. */
    public static ClusterBuilder builder() {
        return new ClusterBuilder();
    }

    public Mode mode() {
        return mode;
    }

    /** Returns every node, running or not, in the order of shards and replicas. */
    public List<TestNode> nodes() {
        return nodes;
    }

    /** Returns a node by its name: {@code s2r1} is the first replica of the second shard. */
    public TestNode node(String name) {
        for (TestNode node : nodes) {
            if (node.name().equals(name)) {
                return node;
            }
        }
        throw new PandoException(ErrorCode.BAD_ARGUMENTS, "There is no node %s, only %s".formatted(name, nodes));
    }

    public TestZooKeeper zooKeeper() {
        return new TestZooKeeper(conditions);
    }

    /** Runs one statement on each node in turn. Every node must be running. */
    public void executeOnAll(String sql, @Nullable Object @Nullable ... parameters) {
        nodes.stream().map(TestNode::pando).toList().forEach(node -> node.execute(sql, parameters));
    }

    /** Cuts a node off from all the others and from ZooKeeper. The test can still use it. */
    public void isolate(String name) {
        partition(name);
        node(name).cutFromZooKeeper();
    }

    /** Cuts the links between these nodes and the rest, both ways. All still reach ZooKeeper. */
    public void partition(String... side) {
        List<TestNode> inside = Stream.of(side).map(this::node).toList();
        for (TestNode outside : nodes) {
            if (!inside.contains(outside)) {
                inside.forEach(node -> {
                    cutOneWay(node.name(), outside.name());
                    cutOneWay(outside.name(), node.name());
                });
            }
        }
    }

    /** Loses the requests and the replies that go from one node to another, but not those that come back. */
    public void cutOneWay(String from, String to) {
        conditions.cut(node(from).address(), node(to).address());
    }

    /**
     * Ends every partition, delay, pending loss and full disk, and starts ZooKeeper. Nodes that are down stay down, and
     * holds, pauses and clock skew stay too.
     */
    public void heal() {
        nodes.forEach(node -> node.member().heal());
        conditions.heal();
    }

    /** As {@link #settle(Duration)}, for up to 30 real seconds or 10 simulated minutes. */
    public void settle() {
        settle(world.patience());
    }

    /**
     * Waits until the nodes have no work left: logs are read, parts fetched, mutations done and outboxes sent. While a
     * node is down, or a partition, full disk or hold is in force, it waits only for what can be done regardless.
     *
     * @throws AssertionError that lists the work which is left, if the time runs out
     */
    public void settle(Duration timeout) {
        settling.settle(timeout);
    }

    /** Moves every node's clocks on, so that TTLs and timers come due. It takes next to no real time. */
    public void advanceTime(Duration duration) {
        world.advanceTime(requireNotNegative(duration));
    }

    /** Returns the cluster's time, which a node without skew shares. */
    public Instant now() {
        return world.clock().now();
    }

    /** Returns a new source of chance, which the seed and the order of these calls decide. */
    public RandomGenerator newRandom() {
        synchronized (random) {
            return random.split();
        }
    }

    /** Runs work beside the caller. In a simulation it may wait only by calling the cluster, never on a JDK lock. */
    public <T> Client<T> startClient(String name, Supplier<T> work) {
        return world.scheduler().start(name, work)::join;
    }

    /** Runs work that has no result beside the caller. */
    public Client<?> runClient(String name, Runnable work) {
        return world.scheduler().run(name, work)::join;
    }

    /** Returns an internal object of the cluster, for Pando's own tests. What there is may change in any release. */
    public <T> T unwrap(Class<T> type) {
        return pick(type, world.internals());
    }

    /** Stops everything, and deletes the data unless it is in a directory that was given. Closing twice is harmless. */
    @Override
    public void close() {
        if (!isClosed.getAndSet(true)) {
            try (world) {
                // Simulated nodes hold nothing that outlasts their world, and may be stuck after a failure.
                if (mode != Mode.SIMULATED) {
                    nodes.forEach(node -> node.member().openGates());
                    world.runAll(
                            nodes.stream().<Runnable>map(node -> node::stop).toList());
                }
            }
        }
    }

    Settling settling() {
        return settling;
    }

    static <T> T pick(Class<T> type, List<Object> internals) {
        return internals.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("There is no %s in this mode".formatted(type.getName())));
    }

    static Duration requireNotNegative(Duration duration) {
        if (duration.isNegative()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A duration cannot be negative, but is " + duration);
        }
        return duration;
    }
}
