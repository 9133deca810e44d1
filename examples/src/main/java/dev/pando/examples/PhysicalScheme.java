package dev.pando.examples;

import dev.pando.Pando;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Physical consistency on two shards of two replicas. The Distributed table sends each row to one replica of its shard, and the
 * other follows the log in ZooKeeper, so replicas end with the same parts, byte for byte.
 */
public final class PhysicalScheme {
    private PhysicalScheme() {}

    public static void main(String[] arguments) throws IOException {
        TemporaryDirectory.use(directory -> run(directory, System.out));
    }

    static void run(Path directory, PrintStream out) {
        try (FourNodes cluster = FourNodes.physical(directory)) {
            List<Pando> nodes = cluster.nodes();
            nodes.get(0).runScript("""
                    CREATE TABLE hits ON CLUSTER main (user UInt64)
                    ENGINE = ReplicatedMergeTree('/hits/{shard}', '{replica}') ORDER BY user;
                    CREATE TABLE all_hits ON CLUSTER main AS hits ENGINE = Distributed(main, default, hits, user)""");

            // Any node takes writes, so spreading them spreads the work of splitting and sending.
            for (int batch = 0; batch < 8; batch++) {
                nodes.get(batch % nodes.size())
                        .execute("INSERT INTO all_hits SELECT number FROM numbers(?, 100)", batch * 100);
            }
            nodes.get(0).runScript("""
                    SYSTEM FLUSH DISTRIBUTED ON CLUSTER main all_hits;
                    SYSTEM SYNC REPLICA ON CLUSTER main hits;
                    OPTIMIZE TABLE hits ON CLUSTER main FINAL;
                    SYSTEM SYNC REPLICA ON CLUSTER main hits""");

            cluster.printRows("hits", out);
            for (Pando node : nodes) {
                node.table("hits").parts().forEach(part -> out.println(part.name() + " " + part.checksum()));
            }
        }
    }
}
