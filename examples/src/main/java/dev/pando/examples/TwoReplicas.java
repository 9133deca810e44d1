package dev.pando.examples;

import dev.pando.Configuration;
import dev.pando.Pando;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/** Two nodes that replicate one table. The first also runs ZooKeeper. They could as well be in two processes. */
public final class TwoReplicas {
    private TwoReplicas() {}

    public static void main(String[] arguments) throws IOException {
        TemporaryDirectory.use(directory -> run(directory, System.out));
    }

    static void run(Path directory, PrintStream out) {
        try (Pando first = Pando.open(
                        replica(directory, "one").embeddedZooKeeper(0).build());
                Pando second = Pando.open(replica(directory, "two")
                        .zooKeeper(
                                first.embeddedZooKeeperAddress().orElseThrow().toString())
                        .build())) {
            for (Pando node : List.of(first, second)) {
                node.execute(
                        "CREATE TABLE events (id UInt64) ENGINE = ReplicatedMergeTree('/events', '{replica}') ORDER BY id");
            }
            first.execute("INSERT INTO events VALUES (1), (2), (3)");
            second.execute("SYSTEM SYNC REPLICA events");
            for (Pando node : List.of(first, second)) {
                node.table("events").parts().forEach(part -> out.println(part.name() + " " + part.checksum()));
            }
        }
    }

    /** Replicas fetch parts from each other over HTTP, and port 0 is any free one. */
    private static Configuration.Builder replica(Path directory, String name) {
        return Configuration.builder(directory.resolve(name)).httpPort(0).macro("replica", name);
    }
}
