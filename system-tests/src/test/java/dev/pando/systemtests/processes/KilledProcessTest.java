package dev.pando.systemtests.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pando.core.Address;
import dev.pando.systemtests.support.HttpNode;
import dev.pando.systemtests.support.ServerProcess;
import dev.pando.testkit.internal.real.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One real server, killed again and again under inserts, merges and mutations. */
class KilledProcessTest {
    private static final int KILLS = 3;
    private static final int ROWS_IN_INSERT = 300;

    private final Ports ports = Ports.reserve(1);
    private final Address address = ports.address(0);
    private final Set<Long> acknowledgedInserts = ConcurrentHashMap.newKeySet();
    private final AtomicLong insertsSent = new AtomicLong();
    private final AtomicLong mutationsAcknowledged = new AtomicLong();
    private final AtomicLong mutationsSent = new AtomicLong();
    private final AtomicLong merges = new AtomicLong();
    private final ExecutorService clients = Executors.newCachedThreadPool();

    @TempDir
    private Path directory;

    @AfterEach
    void stopClients() {
        clients.shutdownNow();
        ports.close();
    }

    @Test
    void m1AcknowledgedStatementsOutliveKillNine() throws Exception {
        for (int life = 0; life <= KILLS; life++) {
            try (ServerProcess server = new ServerProcess(
                    address,
                    directory.resolve("log"),
                    "--path",
                    directory.resolve("data").toString(),
                    "--http-port",
                    String.valueOf(address.port()))) {
                HttpNode node = server.awaitReady();
                if (life == 0) {
                    node.run(
                            "CREATE TABLE t (batch UInt64, k UInt64, v UInt64) ENGINE = MergeTree PARTITION BY k % 3 ORDER BY (batch, k)");
                    insert(node);
                }
                check(node);
                if (life < KILLS) {
                    killUnderLoad(server, node, life + 1);
                }
            }
        }
    }

    private void killUnderLoad(ServerProcess server, HttpNode node, int life) throws Exception {
        List<Future<?>> running = List.of(
                untilKilled(() -> insert(node)),
                untilKilled(() -> insert(node)),
                untilKilled(() -> {
                    node.run("OPTIMIZE TABLE t");
                    merges.incrementAndGet();
                }),
                untilKilled(() -> {
                    mutationsSent.incrementAndGet();
                    node.run("ALTER TABLE t UPDATE v = v + 1 WHERE 1 SETTINGS mutations_sync = 1");
                    mutationsAcknowledged.incrementAndGet();
                }));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> running.stream().anyMatch(Future::isDone)
                        || (acknowledgedInserts.size() > 30 * life
                                && mutationsAcknowledged.get() > 2L * life
                                && merges.get() > 2L * life));
        server.kill();
        for (Future<?> client : running) {
            client.get();
        }
    }

    private void insert(HttpNode node) throws IOException, InterruptedException {
        long batch = insertsSent.getAndIncrement();
        node.run("INSERT INTO t SELECT %d, number, 0 FROM numbers(%d)".formatted(batch, ROWS_IN_INSERT));
        acknowledgedInserts.add(batch);
    }

    /** Every insert that is there is whole, and each mutation has reached all of its rows or none. */
    private void check(HttpNode node) throws IOException, InterruptedException {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> node.run("SELECT 1 FROM system.mutations WHERE NOT is_done")
                        .isEmpty());

        assertThat(node.run("SELECT DISTINCT batch FROM t").stream().map(Long::valueOf))
                .containsAll(acknowledgedInserts)
                .allMatch(batch -> batch < insertsSent.get());
        assertThat(node.run("SELECT DISTINCT count(), uniqExact(k), uniqExact(v) FROM t GROUP BY batch"))
                .containsExactly(ROWS_IN_INSERT + "\t" + ROWS_IN_INSERT + "\t1");
        assertThat(Long.parseLong(
                        node.run("SELECT min(v) FROM t WHERE batch = 0").get(0)))
                .isBetween(mutationsAcknowledged.get(), mutationsSent.get());
    }

    private Future<?> untilKilled(Statement statement) {
        return clients.submit(() -> {
            try {
                while (true) {
                    statement.run();
                }
            } catch (IOException killed) {
                return killed;
            }
        });
    }

    private interface Statement {
        void run() throws IOException, InterruptedException;
    }
}
