package dev.pando.cli.internal;

import dev.pando.testkit.ClusterBuilder;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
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
        ClusterBuilder builder = TestCluster.builder()
                .referenceTopology()
                .mode(Mode.REAL)
                .directory(path)
                .firstPort(firstPort);
        TestCluster cluster = (zooKeeper == null ? builder : builder.zooKeeper(zooKeeper)).start();
        for (TestNode node : cluster.nodes()) {
            console.print(node.name() + " http://" + node.address() + "\n");
        }
        console.print("zookeeper " + cluster.zooKeeper().connectString() + "\n");
        Service.runUntilSignal(cluster::close);
        return 0;
    }
}
