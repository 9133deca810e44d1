package dev.pando.examples;

import dev.pando.Configuration;
import dev.pando.Pando;
import dev.pando.Rows;
import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.Shard;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Two shards of two replicas, named {@code main}, on free ports of this machine. Each node could as well have a host of its own. */
final class FourNodes implements AutoCloseable {
    private static final List<String> NAMES = List.of("s1r1", "s1r2", "s2r1", "s2r2");

    private final List<Pando> nodes = new ArrayList<>();

    private FourNodes(Path directory, boolean isPhysical) {
        try {
            List<Configuration.Builder> configurations = new ArrayList<>();
            for (String name : NAMES) {
                Configuration.Builder configuration = Configuration.builder(directory.resolve(name))
                        .httpPort(0)
                        .macro("shard", name.substring(0, 2))
                        .macro("replica", name);
                if (isPhysical && nodes.isEmpty()) {
                    configuration.embeddedZooKeeper(0);
                } else if (isPhysical) {
                    configuration.zooKeeper(nodes.get(0)
                            .embeddedZooKeeperAddress()
                            .orElseThrow()
                            .toString());
                }
                configurations.add(configuration);
                nodes.add(Pando.open(configuration.build()));
            }

            // With fixed ports, the cluster would be in each configuration from the start.
            Cluster main =
                    Cluster.of("main", shard(isPhysical, nodes.subList(0, 2)), shard(isPhysical, nodes.subList(2, 4)));
            for (int index = 0; index < nodes.size(); index++) {
                nodes.get(index)
                        .reconfigure(configurations.get(index).cluster(main).build());
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    static FourNodes logical(Path directory) {
        return new FourNodes(directory, /* isPhysical= */ false);
    }

    /** The first node runs ZooKeeper. */
    static FourNodes physical(Path directory) {
        return new FourNodes(directory, /* isPhysical= */ true);
    }

    List<Pando> nodes() {
        return nodes;
    }

    void printRows(String table, PrintStream out) {
        for (Pando node : nodes) {
            try (Rows rows =
                    node.query("SELECT getMacro('replica'), count() FROM {table:Identifier}", Map.of("table", table))) {
                rows.next();
                out.println(rows.getString(0) + " has " + rows.getLong(1) + " rows");
            }
        }
    }

    /** Closes the first node last, since the others may use its ZooKeeper. */
    @Override
    public void close() {
        for (int index = nodes.size() - 1; index >= 0; index--) {
            nodes.get(index).close();
        }
    }

    private static Shard shard(boolean isPhysical, List<Pando> replicas) {
        Address[] addresses =
                replicas.stream().map(node -> node.address().orElseThrow()).toArray(Address[]::new);
        return isPhysical ? Shard.physical(addresses) : Shard.logical(addresses);
    }
}
