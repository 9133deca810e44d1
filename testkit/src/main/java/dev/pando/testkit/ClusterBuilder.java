package dev.pando.testkit;

import static java.util.Objects.requireNonNull;

import dev.pando.Configuration;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.Shard;
import dev.pando.internal.configuration.SettingsBuilder;
import dev.pando.testkit.internal.cluster.ClusterMember;
import dev.pando.testkit.internal.cluster.Conditions;
import dev.pando.testkit.internal.cluster.Machine;
import dev.pando.testkit.internal.cluster.SimulatedWorld;
import dev.pando.testkit.internal.cluster.World;
import dev.pando.testkit.internal.real.RealWorld;
import dev.pando.testkit.internal.real.ZooKeeperService;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Describes a {@link TestCluster}, and starts any number of them. One thread uses it. A shape that cannot be is refused with
 * BAD_ARGUMENTS.
 *
 * <p>Each node has the time zone UTC, and the macros {@code shard} (01, 02, ...), {@code replica} (its name) and {@code
 * namespace} ({@code /clickhouse/tables/01}, ...). It knows these clusters:
 *
 * <ul>
 *   <li>{@code test_cluster}: every shard, with the {@link #weights} and {@link #internalReplication} given here;
 *   <li>{@code logical_consistency_cluster} and {@code physical_consistency_cluster}: every shard at weight 1, without
 *       and with internal replication;
 *   <li>{@code logical_one_shard} and {@code physical_one_shard}: the same with the first shard alone.
 * </ul>
 */
public final class ClusterBuilder {
    private static final int MOST_NODES = 100;

    private int shards = 1;
    private List<Integer> replicas = List.of(2);
    private List<Integer> weights = List.of(1);
    private boolean internalReplication = true;
    private boolean isReference;
    private Mode mode = Mode.SIMULATED;
    private long seed;
    private Optional<Path> directory = Optional.empty();
    private OptionalInt firstPort = OptionalInt.empty();
    private Optional<String> zooKeeper = Optional.empty();
    private BiConsumer<String, Configuration.Builder> adjustment = (node, configuration) -> {};

    ClusterBuilder() {}

    public ClusterBuilder shards(int count) {
        shards = requireCount(count, "shards");
        return this;
    }

    /** Sets the number of replicas: one number for every shard, or one for each. */
    public ClusterBuilder replicas(int... counts) {
        replicas = IntStream.of(counts)
                .mapToObj(count -> requireCount(count, "replicas in a shard"))
                .toList();
        return this;
    }

    /** Sets the weights of {@code test_cluster}: one for every shard, or one for each. */
    public ClusterBuilder weights(int... shardWeights) {
        weights = IntStream.of(shardWeights).boxed().toList();
        return this;
    }

    /** Sets whether {@code test_cluster} sends a write to one replica of a shard, as it does by default, or to all. */
    public ClusterBuilder internalReplication(boolean isInternal) {
        internalReplication = isInternal;
        return this;
    }

    /**
     * Asks for what {@code pando cluster} serves: two shards of two replicas. In place of {@code test_cluster} there are
     * {@code weighted_cluster} and {@code uneven_cluster}, with internal replication and weights 1 and 3, or 9 and 10.
     */
    public ClusterBuilder referenceTopology() {
        isReference = true;
        return shards(2).replicas(2);
    }

    public ClusterBuilder mode(Mode newMode) {
        mode = requireNonNull(newMode);
        return this;
    }

    /** Sets what decides the course of a simulation, and {@link TestCluster#newRandom} in every mode. */
    public ClusterBuilder seed(long newSeed) {
        seed = newSeed;
        return this;
    }

    /**
     * Has {@link Mode#REAL} use the ZooKeeper at a connect string. The cluster works under a new root there, which it deletes
     * at the end; but one that has a {@link #directory} uses the connect string as it is, and deletes nothing.
     */
    public ClusterBuilder zooKeeper(String connectString) {
        new SettingsBuilder(Path.of("")).zooKeeper(connectString);
        zooKeeper = Optional.of(connectString);
        return this;
    }

    /**
     * Has a real cluster keep its data, each node's under its name, so that one started later on the same ports goes on
     * where it stopped. By default the data is temporary.
     */
    public ClusterBuilder directory(Path path) {
        directory = Optional.of(path);
        return this;
    }

    /** Has a real cluster take ports in a row, for its nodes and then ZooKeeper. By default it finds free ones. */
    public ClusterBuilder firstPort(int port) {
        firstPort = OptionalInt.of(port);
        return this;
    }

    /** Adds to the configuration of each node, given its name. Its directory, port and ZooKeeper stay the cluster's. */
    public ClusterBuilder configure(BiConsumer<String, Configuration.Builder> change) {
        adjustment = adjustment.andThen(change);
        return this;
    }

    /** Starts a cluster, and returns when every node is ready. The caller closes it. */
    public TestCluster start() {
        List<Integer> counts = perShard(replicas, "numbers of replicas");
        List<Integer> shardWeights = perShard(weights, "weights");
        int nodeCount = requireCount(counts.stream().mapToInt(Integer::intValue).sum(), "nodes");
        World world = newWorld(nodeCount);
        Conditions conditions = new Conditions(world);
        try {
            List<ClusterMember> members = newMembers(conditions, counts, shardWeights);
            world.runAll(members.stream().<Runnable>map(member -> member::start).toList());
            TestCluster cluster = new TestCluster(mode, seed, conditions, members);
            cluster.settling().awaitConnections();
            return cluster;
        } catch (RuntimeException | Error e) {
            world.close();
            throw e;
        }
    }

    private World newWorld(int nodeCount) {
        return switch (mode) {
            case SIMULATED -> new SimulatedWorld(seed);
            case REAL ->
                new RealWorld(
                        nodeCount,
                        directory,
                        firstPort,
                        zooKeeper
                                .map(directory.isPresent() ? ZooKeeperService::shared : ZooKeeperService::newRootAt)
                                .orElseGet(ZooKeeperService::embedded));
            case ENSEMBLE -> new RealWorld(nodeCount, directory, firstPort, ZooKeeperService.ensemble());
            case CONTAINER -> new RealWorld(nodeCount, directory, firstPort, ZooKeeperService.container());
        };
    }

    private record Place(String name, int shard, Machine machine) {}

    private List<ClusterMember> newMembers(Conditions conditions, List<Integer> counts, List<Integer> shardWeights) {
        List<Place> places = new ArrayList<>();
        for (int shard = 1; shard <= shards; shard++) {
            for (int replica = 1; replica <= counts.get(shard - 1); replica++) {
                String name = "s" + shard + "r" + replica;
                places.add(new Place(name, shard, conditions.world().newMachine(name)));
            }
        }
        List<Cluster> clusters = clusters(places, shardWeights);
        return places.stream()
                .map(place -> new ClusterMember(
                        place.name(), place.shard(), place.machine(), configuration(place, clusters), conditions))
                .toList();
    }

    private Configuration configuration(Place place, List<Cluster> clusters) {
        String shard = String.format(Locale.ROOT, "%02d", place.shard());
        Configuration.Builder builder = Configuration.builder(place.machine().dataDirectory())
                .timeZone(ZoneId.of("UTC"))
                .macro("shard", shard)
                .macro("replica", place.name())
                .macro("namespace", "/clickhouse/tables/" + shard);
        clusters.forEach(builder::cluster);
        adjustment.accept(place.name(), builder);
        return builder.dataDirectory(place.machine().dataDirectory())
                .httpPort(place.machine().address().port())
                .build();
    }

    private List<Cluster> clusters(List<Place> places, List<Integer> shardWeights) {
        List<Integer> even = Collections.nCopies(shards, 1);
        List<Cluster> clusters = new ArrayList<>(List.of(
                cluster("logical_consistency_cluster", false, even, places),
                cluster("physical_consistency_cluster", true, even, places),
                cluster("logical_one_shard", false, List.of(1), places),
                cluster("physical_one_shard", true, List.of(1), places)));
        if (isReference) {
            clusters.add(cluster("weighted_cluster", true, List.of(1, 3), places));
            clusters.add(cluster("uneven_cluster", true, List.of(9, 10), places));
        } else {
            clusters.add(cluster("test_cluster", internalReplication, shardWeights, places));
        }
        return clusters;
    }

    private static Cluster cluster(String name, boolean isInternal, List<Integer> shardWeights, List<Place> places) {
        return new Cluster(
                name,
                IntStream.range(0, shardWeights.size())
                        .mapToObj(index -> new Shard(
                                shardWeights.get(index),
                                isInternal,
                                places.stream()
                                        .filter(place -> place.shard() == index + 1)
                                        .map(place -> place.machine().address())
                                        .toList()))
                        .toList());
    }

    private List<Integer> perShard(List<Integer> values, String what) {
        if (values.size() != 1 && values.size() != shards) {
            throw bad("There are %d shards, but %d %s: give one, or one for each shard"
                    .formatted(shards, values.size(), what));
        }
        return values.size() == 1 ? Collections.nCopies(shards, values.get(0)) : values;
    }

    private static int requireCount(int count, String what) {
        if (count < 1 || count > MOST_NODES) {
            throw bad("A test cluster has 1 to %d %s, not %d".formatted(MOST_NODES, what, count));
        }
        return count;
    }

    private static PandoException bad(String reason) {
        return new PandoException(ErrorCode.BAD_ARGUMENTS, reason);
    }
}
