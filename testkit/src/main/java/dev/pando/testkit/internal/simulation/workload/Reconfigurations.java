package dev.pando.testkit.internal.simulation.workload;

import static java.util.Objects.requireNonNull;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.Shard;
import dev.pando.internal.configuration.LiveConfiguration;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.configuration.SettingsBuilder;
import dev.pando.internal.node.Node;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.simulation.Scenario;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A node's configuration loses the cluster for a while, or lists it in another way, while its outbox has rows. */
record Reconfigurations(Tables tables) {
    void declare(Scenario scenario) {
        scenario.expect(ErrorCode.CLUSTER_DOESNT_EXIST, ErrorCode.SHARD_HAS_NO_CONNECTIONS);
        NodeSettings original = live(scenario.cluster(), "s1r1").current();
        Cluster cluster = requireNonNull(original.clusters().get(tables.cluster()));
        scenario.fault("reload the configuration", 4, step -> {
            String node = step.anyNode();
            if (!step.claim(node) || !step.cluster().node(node).isRunning()) {
                return;
            }
            LiveConfiguration live = live(step.cluster(), node);
            NodeSettings before = live.current();
            boolean isGone = step.random().nextBoolean();
            SettingsBuilder next = new SettingsBuilder(before);
            next.replaceReloadable(
                    before.macros(),
                    isGone ? Map.of() : Map.of(cluster.name(), withIdleShard(cluster)),
                    before.users());
            step.note(node, isGone ? "loses the cluster" : "gains a shard");
            live.replace(next.build(), Optional.empty());
            step.pause();
            live.replace(before, Optional.empty());
        });
    }

    /** A shard of weight 0 gets no rows, but begins new queues beside those that wait. */
    private static Cluster withIdleShard(Cluster cluster) {
        return new Cluster(
                cluster.name(),
                Stream.concat(
                                cluster.shards().stream(),
                                Stream.of(Shard.logical(new Address("idle", 1)).withWeight(0)))
                        .toList());
    }

    private static LiveConfiguration live(TestCluster cluster, String node) {
        return cluster.node(node).unwrap(Node.class).services().liveConfiguration();
    }
}
