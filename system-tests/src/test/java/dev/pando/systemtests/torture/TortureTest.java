package dev.pando.systemtests.torture;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The build's short run. {@code bin/torture} gives it a length and a seed. */
class TortureTest {
    private final Duration length = Duration.ofSeconds(Long.getLong("torture.seconds", 0));
    private final long seed = Long.getLong("torture.seed", 1);
    private final Counts counts = new Counts();

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    private Path directory;

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS) // Every wait has a bound of its own.
    void replicatedAndDistributedTablesKeepTheirPromises() throws Exception {
        assumeTrue(
                Files.exists(Deployment.ZOOKEEPER_JAR),
                "The torture run is skipped: it needs Debian's zookeeper package");
        System.out.printf("Torture with seed %d, in %s%n", seed, directory);
        try (Deployment deployment = new Deployment()) {
            deployment.start(directory, List.of(2, 1));
            ReplicatedWorkload workload = new ReplicatedWorkload(deployment, counts);
            DistributedWorkload logical = new DistributedWorkload(deployment, counts, Deployment.LOGICAL);
            DistributedWorkload physical = new DistributedWorkload(deployment, counts, Deployment.PHYSICAL);
            try {
                new Torture(deployment, List.of(workload, logical, physical), counts, new Random(seed)).run(length);
            } finally {
                System.out.print(counts);
            }
            assertThatEachCheckCanFail(logical, deployment.nodes().get(0));
            assertThatEachCheckCanFail(
                    workload, deployment.nodes().get(0), deployment.nodes().get(1));
        }
    }

    /** Breaks each promise by hand, on the cluster that has just kept them. */
    private static void assertThatEachCheckCanFail(ReplicatedWorkload workload, Host first, Host second)
            throws IOException {
        int batch = workload.ledger().newBatch();
        String insert = ReplicatedWorkload.insert(batch, "insert_deduplicate = 0");

        Reply.require(second, "SYSTEM STOP FETCHES events");
        Reply.require(first, insert);
        workload.ledger().acknowledge(batch);
        assertThatThrownBy(() -> workload.checkFresh(
                        second, workload.ledger().promised(), Reply.require(second, ReplicatedWorkload.READ)))
                .hasMessageContaining("stale");
        Reply.require(second, "SYSTEM START FETCHES events");

        Reply.require(first, insert);
        assertThatThrownBy(workload::verify).hasMessageContaining("doubled");

        Reply.require(first, "ALTER TABLE events DELETE WHERE batch = " + batch);
        assertThatThrownBy(workload::verify).hasMessageContainingAll("lost", "{" + batch + "}");

        for (Path part : workload.files().partsOf(second).values()) {
            try (Stream<Path> files = Files.list(part)) {
                Files.write(files.findFirst().orElseThrow(), new byte[1], StandardOpenOption.APPEND);
            }
        }
        assertThatThrownBy(workload.files()::checkIdentical).hasMessageContaining("differ");
    }

    private static void assertThatEachCheckCanFail(DistributedWorkload workload, Host first) {
        int batch = IntStream.generate(workload.ledger()::newBatch)
                .filter(even -> even % 2 == 0)
                .findFirst()
                .orElseThrow();
        String insert = DistributedWorkload.insert(Deployment.LOGICAL, batch, /* inForeground= */ false);
        Reply.require(first, insert);
        assertThatThrownBy(workload::verify).hasMessageContaining("the batches on the replicas of shard 1");
        assertThatThrownBy(workload::verify).as("a read has shown the batch").hasMessageContaining("lost");
        Reply.require(first, insert);
        assertThatThrownBy(workload::verify).hasMessageContaining("doubled");
    }
}
