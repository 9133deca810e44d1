package dev.pando.examples;

import dev.pando.Configuration;
import dev.pando.Pando;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Two nodes that replicate one table. The first also runs ZooKeeper. They could as well be in two processes. */
public final class TwoReplicas {
    private TwoReplicas() {}

    public static void main(String[] arguments) throws IOException {
        run(Files.createTempDirectory("pando-example-"), 2181, System.out);
    }

    static void run(Path directory, int zooKeeperPort, PrintStream out) {
        Configuration one = Configuration.builder(directory.resolve("one"))
                .httpPort(0)
                .embeddedZooKeeper(zooKeeperPort)
                .macro("replica", "one")
                .build();
        Configuration two = Configuration.builder(directory.resolve("two"))
                .httpPort(0)
                .zooKeeper("127.0.0.1:" + zooKeeperPort)
                .macro("replica", "two")
                .build();
        try (Pando first = Pando.open(one);
                Pando second = Pando.open(two)) {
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
}
