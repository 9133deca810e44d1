package dev.pando.systemtests.torture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pando.testkit.Client;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** One table on three replicas, each of which takes inserts, reads, mutations and ALTERs. */
final class ReplicatedWorkload implements Workload {
    static final String TABLE = "events";
    static final String READ = "SELECT %s FROM events GROUP BY batch".formatted(Ledger.SUMMARY);

    /** The log is short, so a replica that was away often has to start from a checkpoint. */
    private static final String CREATE = """
            CREATE TABLE IF NOT EXISTS events (batch UInt32, item UInt32, touched UInt32, text String DEFAULT repeat(toString(batch), item))
            ENGINE = ReplicatedMergeTree('/tables/events', '{replica}') PARTITION BY item % 2 ORDER BY (batch, item)
            SETTINGS max_replicated_logs_to_keep = 60
            """;

    private static final List<String> CHANGES = List.of(
            "ALTER TABLE events UPDATE touched = touched + 1 WHERE batch % 3 = 0",
            "ALTER TABLE events DELETE WHERE item = 0",
            "ALTER TABLE events ADD COLUMN IF NOT EXISTS extra UInt64 DEFAULT batch * item",
            "ALTER TABLE events DROP COLUMN IF EXISTS extra",
            "OPTIMIZE TABLE events");

    private static final String ACKNOWLEDGED = "inserts";
    private static final String CONSISTENT_READS = "consistent reads";
    private static final int WRITERS = 3;

    private final Ledger ledger = new Ledger();
    private final List<Host> replicas;
    private final Counts counts;

    ReplicatedWorkload(Deployment deployment, Counts counts) {
        this.replicas = deployment.nodes();
        this.counts = counts;
    }

    @Override
    public List<Client> start() {
        for (Host replica : replicas) {
            // A node answers before it has found the ensemble.
            await().atMost(Deployment.PATIENCE).untilAsserted(() -> Reply.require(replica, CREATE));
        }
        List<Client> clients = new ArrayList<>();
        for (int writer = 0; writer < WRITERS; writer++) {
            clients.add(new Client(Duration.ofMillis(250), new Writer()));
        }
        clients.add(new Client(Duration.ofMillis(250), this::readConsistently));
        clients.add(new Client(Duration.ofSeconds(1), this::readAnyhow));
        clients.add(new Client(
                Duration.ofSeconds(2),
                random -> send(anyReplica(random), "changes", CHANGES.get(random.nextInt(CHANGES.size())))));
        return clients;
    }

    @Override
    public long progress() {
        return Math.min(counts.get(ACKNOWLEDGED), counts.get(CONSISTENT_READS));
    }

    @Override
    public void verify() {
        for (Host replica : replicas) {
            await().atMost(Deployment.PATIENCE)
                    .untilAsserted(() -> Reply.require(replica, "SYSTEM SYNC REPLICA events"));
        }
        files().checkIdentical();
        for (Host replica : replicas) {
            ledger.checkComplete(ledger.promised(), Reply.require(replica, READ), replica, "Rows are lost");
            assertThat(Reply.require(replica, "SELECT lost_part_count FROM system.replicas WHERE table = 'events'"))
                    .as("parts that %s has given up", replica)
                    .containsExactly("0");
        }
    }

    Ledger ledger() {
        return ledger;
    }

    ReplicaFiles files() {
        return new ReplicaFiles(replicas, TABLE);
    }

    static String insert(int batch, String settings) {
        return "INSERT INTO events (batch, item) SETTINGS %s VALUES %s".formatted(settings, Ledger.rowsOf(batch));
    }

    void checkFresh(Host replica, BitSet expected, List<String> answer) {
        ledger.checkComplete(expected, answer, replica, "A read is stale");
    }

    private void readConsistently(RandomGenerator random) {
        Host replica = anyReplica(random);
        BitSet expected = ledger.promised();
        Reply reply = send(
                replica, CONSISTENT_READS, READ + " SETTINGS select_sequential_consistency = 1, receive_timeout = 2");
        if (reply.isSuccess()) {
            checkFresh(replica, expected, reply.lines());
        }
    }

    private void readAnyhow(RandomGenerator random) {
        Host replica = anyReplica(random);
        Reply reply = send(replica, "ordinary reads", READ);
        if (reply.isSuccess()) {
            ledger.checkWhole(reply.lines(), replica);
        }
    }

    private Reply send(Host replica, String kind, String sql) {
        return Reply.counted(replica, sql, kind, counts);
    }

    private Host anyReplica(RandomGenerator random) {
        return replicas.get(random.nextInt(replicas.size()));
    }

    /** Sends a batch to one replica after another until it is acknowledged, but now and then gives one up. */
    private final class Writer implements Consumer<RandomGenerator> {
        private OptionalInt unconfirmed = OptionalInt.empty();

        @Override
        public void accept(RandomGenerator random) {
            int batch = unconfirmed.orElseGet(ledger::newBatch);
            String settings = "insert_quorum = %d, insert_quorum_timeout = 1500".formatted(batch % 3 == 0 ? 2 : 0);
            // Under a new column the same rows are another block, so only a token makes a retry safe across an ALTER.
            Reply reply = send(
                    anyReplica(random),
                    ACKNOWLEDGED,
                    insert(batch, settings + ", insert_deduplication_token = '%d'".formatted(batch)));
            if (reply.isSuccess()) {
                ledger.acknowledge(batch);
            }
            if (reply.wasDeduplicated()) {
                counts.add("inserts that were retries of a committed one");
            }
            unconfirmed = reply.isSuccess() || random.nextInt(10) == 0 ? OptionalInt.empty() : OptionalInt.of(batch);
        }
    }
}
