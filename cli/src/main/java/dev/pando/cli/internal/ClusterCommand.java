package dev.pando.cli.internal;

import dev.pando.testkit.LocalCluster;
import dev.pando.testkit.Topology;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "cluster", description = "Serves 2 shards x 2 replicas in one process until interrupted.")
final class ClusterCommand implements Callable<Integer> {
    private final Console console;

    @Option(
            names = "--path",
            required = true,
            paramLabel = "DIR",
            description = "Where the nodes and ZooKeeper keep their data.")
    private Path path = Path.of("");

    @Option(
            names = "--http-port",
            paramLabel = "P",
            description = "s1r1, s1r2, s2r1 and s2r2 take P to P+3, and ZooKeeper P+4. The default is 8123.")
    private int firstPort = 8123;

    @Option(
            names = "--zookeeper",
            paramLabel = "HOST:PORT",
            description = "A ZooKeeper to use in place of the embedded one.")
    private @Nullable String zooKeeper;

    ClusterCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Topology topology = new Topology(firstPort);
        LocalCluster cluster =
                zooKeeper == null ? LocalCluster.start(path, topology) : LocalCluster.start(path, topology, zooKeeper);
        for (String node : Topology.NODES) {
            console.print(node + " http://" + topology.address(node) + "\n");
        }
        console.print("zookeeper " + cluster.zooKeeperConnectString() + "\n");
        Service.runUntilSignal(cluster::close);
        return 0;
    }
}
