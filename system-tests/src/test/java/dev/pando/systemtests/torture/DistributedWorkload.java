package dev.pando.systemtests.torture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;

/**
 * A Distributed table on every node, over one of the two schemes. Nothing is deduplicated or sent again by a client, so
 * only the outbox can keep a batch from being lost or doubled.
 */
final class DistributedWorkload implements Workload {
    private static final List<String> CHANGES =
            List.of("ADD COLUMN IF NOT EXISTS extra UInt64 DEFAULT batch * item", "DROP COLUMN IF EXISTS extra");

    private final Ledger ledger = new Ledger();
    private final Deployment deployment;
    private final List<Host> nodes;
    private final Counts counts;

    /** The name of the cluster, and of the table on its nodes. */
    private final String scheme;

    DistributedWorkload(Deployment deployment, Counts counts, String scheme) {
        this.deployment = deployment;
        this.nodes = deployment.nodes();
        this.counts = counts;
        this.scheme = scheme;
    }

    @Override
    public List<Client> start() {
        String engine = isLogical() ? "MergeTree" : "ReplicatedMergeTree";
        Reply.require(
                nodes.get(0),
                "CREATE TABLE %s ON CLUSTER %1$s (batch UInt32, item UInt32) ENGINE = %s PARTITION BY item %% 2 ORDER BY (batch, item)"
                        .formatted(scheme, engine));
        Reply.require(
                nodes.get(0),
                "CREATE TABLE all_%s ON CLUSTER %1$s AS %1$s ENGINE = Distributed(%1$s, default, %1$s, batch)"
                        .formatted(scheme));
        return List.of(
                new Client(Duration.ofMillis(200), this::write), new Client(Duration.ofSeconds(1), this::readOrAlter));
    }

    @Override
    public long progress() {
        return counts.get(scheme + " inserts");
    }

    @Override
    public void verify() {
        // A host runs this after all that it has missed.
        await().atMost(Deployment.PATIENCE)
                .untilAsserted(() -> Reply.require(
                        nodes.get(0), "SYSTEM FLUSH DISTRIBUTED all_%s ON CLUSTER %1$s".formatted(scheme)));
        if (isLogical()) {
            assertThat(nodes.stream()
                            .map(node -> Reply.require(node, "DESCRIBE TABLE " + scheme))
                            .distinct())
                    .as("the columns that ON CLUSTER has left")
                    .hasSize(1);
        } else {
            await().atMost(Deployment.PATIENCE)
                    .untilAsserted(() ->
                            Reply.require(nodes.get(0), "SYSTEM SYNC REPLICA %s ON CLUSTER %1$s".formatted(scheme)));
        }
        List<List<Host>> shards = deployment.shards();
        for (int shard = 0; shard < shards.size(); shard++) {
            verifyShard(shard, shards);
        }
        ledger.checkComplete(
                ledger.promised(), Reply.require(nodes.get(0), read("all_" + scheme)), nodes.get(0), "Rows are lost");
    }

    Ledger ledger() {
        return ledger;
    }

    static String insert(String table, int batch, boolean inForeground) {
        return "INSERT INTO %s (batch, item) SETTINGS insert_deduplicate = 0, distributed_foreground_insert = %b VALUES %s"
                .formatted(table, inForeground, Ledger.rowsOf(batch));
    }

    /** A batch that was not acknowledged may be there too, but then on every replica. */
    private void verifyShard(int shard, List<List<Host>> shards) {
        BitSet expected = new BitSet();
        ledger.promised().stream()
                .filter(batch -> batch % shards.size() == shard)
                .forEach(expected::set);
        Set<BitSet> contents = new HashSet<>();
        for (Host replica : shards.get(shard)) {
            List<String> answer = Reply.require(replica, read(scheme));
            ledger.checkComplete(expected, answer, replica, "Rows are lost");
            contents.add(ledger.checkWhole(answer, replica));
        }
        assertThat(contents)
                .as("the batches on the replicas of shard %d", shard + 1)
                .hasSize(1);
    }

    private void write(RandomGenerator random) {
        int batch = ledger.newBatch();
        if (Reply.counted(
                        anyNode(random),
                        insert("all_" + scheme, batch, random.nextInt(4) == 0),
                        scheme + " inserts",
                        counts)
                .isSuccess()) {
            ledger.acknowledge(batch);
        }
    }

    private void readOrAlter(RandomGenerator random) {
        Host node = anyNode(random);
        if (random.nextBoolean()) {
            Reply.counted(
                    node,
                    "ALTER TABLE %s ON CLUSTER %1$s %s SETTINGS distributed_ddl_task_timeout = 1"
                            .formatted(scheme, CHANGES.get(random.nextInt(CHANGES.size()))),
                    scheme + " ALTERs",
                    counts);
            return;
        }
        Reply reply = Reply.counted(node, read("all_" + scheme), scheme + " reads", counts);
        if (reply.isSuccess()) {
            ledger.checkWhole(reply.lines(), node);
        }
    }

    private boolean isLogical() {
        return scheme.equals(Deployment.LOGICAL);
    }

    private Host anyNode(RandomGenerator random) {
        return nodes.get(random.nextInt(nodes.size()));
    }

    private static String read(String table) {
        return "SELECT %s FROM %s GROUP BY batch".formatted(Ledger.SUMMARY, table);
    }
}
