package dev.pando.benchmarks;

import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Measures how soon a test cluster of 2 shards x 2 replicas is ready in a warm JVM, and how long closing it takes. */
public final class ClusterStart {
    private static final int WARM_UP = 10;
    private static final int MEASURED = 21;

    private ClusterStart() {}

    public static void main(String[] arguments) {
        for (Mode mode : List.of(Mode.SIMULATED, Mode.REAL)) {
            long[] ready = new long[MEASURED];
            long[] closed = new long[MEASURED];
            for (int round = -WARM_UP; round < MEASURED; round++) {
                long start = System.nanoTime();
                long closing;
                try (TestCluster cluster = TestCluster.builder()
                        .shards(2)
                        .replicas(2)
                        .mode(mode)
                        .seed(round)
                        .start()) {
                    cluster.executeOnAll("SELECT 1");
                    closing = System.nanoTime();
                }
                if (round >= 0) {
                    ready[round] = closing - start;
                    closed[round] = System.nanoTime() - closing;
                }
            }
            System.out.println(mode + ": ready in " + summary(ready) + ", closed in " + summary(closed));
        }
    }

    private static String summary(long[] nanos) {
        Arrays.sort(nanos);
        return String.format(
                Locale.ROOT,
                "%.1f ms (median; at most %.1f)",
                nanos[nanos.length / 2] / 1e6,
                nanos[nanos.length - 1] / 1e6);
    }
}
