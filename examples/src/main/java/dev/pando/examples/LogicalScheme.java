package dev.pando.examples;

import dev.pando.Pando;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Logical consistency on two shards of two replicas, with no ZooKeeper. The Distributed table sends each row to every replica
 * of its shard, so replicas end with the same rows, in parts of their own.
 */
public final class LogicalScheme {
    private LogicalScheme() {}

    public static void main(String[] arguments) throws IOException {
        TemporaryDirectory.use(directory -> run(directory, System.out));
    }

    static void run(Path directory, PrintStream out) {
        try (FourNodes cluster = FourNodes.logical(directory)) {
            List<Pando> nodes = cluster.nodes();
            nodes.get(0).runScript("""
                    CREATE TABLE hits ON CLUSTER main (user UInt64) ENGINE = MergeTree ORDER BY user;
                    CREATE TABLE all_hits ON CLUSTER main AS hits ENGINE = Distributed(main, default, hits, user)""");

            // Any node takes writes, so spreading them spreads the work of splitting and sending.
            for (int batch = 0; batch < 8; batch++) {
                nodes.get(batch % nodes.size())
                        .execute("INSERT INTO all_hits SELECT number FROM numbers(?, 100)", batch * 100);
            }
            nodes.get(0).execute("SYSTEM FLUSH DISTRIBUTED ON CLUSTER main all_hits");

            cluster.printRows("hits", out);
            out.println("partitions that differ: "
                    + nodes.get(0).query("SYSTEM CHECK REPLICAS all_hits").toList());
        }
    }
}
