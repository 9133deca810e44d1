package dev.pando.cli.internal;

import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description = "Runs both replication schemes on 2 shards x 2 replicas, and shows what each replica holds.")
final class DemoCommand implements Callable<Integer> {
    private final Console console;

    DemoCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        console.print("Starting ZooKeeper and four nodes: s1r1 and s1r2 are shard 1, s2r1 and s2r2 are shard 2.\n");
        try (ScratchDirectory scratch = ScratchDirectory.create();
                TestCluster cluster = TestCluster.builder()
                        .referenceTopology()
                        .mode(Mode.REAL)
                        .directory(scratch.path())
                        .start()) {
            for (SchemeDemo.Scheme scheme : SchemeDemo.Scheme.values()) {
                new SchemeDemo(scheme, cluster, console).run();
            }
        }
        return 0;
    }
}
