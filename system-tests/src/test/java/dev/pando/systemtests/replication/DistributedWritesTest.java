package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.Client;
import dev.pando.testkit.Loss;
import dev.pando.testkit.Message;
import dev.pando.testkit.Pause;
import dev.pando.testkit.Point;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.Work;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The sender is s1r1. Even keys belong to its own shard, and odd ones to the other. */
class DistributedWritesTest extends ClusterTestBase {
    private static final String FOREGROUND = "INSERT INTO d SETTINGS distributed_foreground_insert = 1";

    @ParameterizedTest
    @CsvSource({"s1r1, true", "s2r1, true", "s1r1, false", "s2r1, false"})
    void d1ResendAddsNothingAfterEitherSideLosesPower(String victim, boolean losesReply) {
        TestNode sender = createTables("logical", "MergeTree");
        cluster.node("s2r2").stop();
        sender.hold(Work.DELIVERIES);
        sender.text("INSERT INTO d VALUES (1, 1); INSERT INTO d VALUES (1, 1)");
        if (losesReply) {
            sender.loseNext(Message.DELIVERY, Loss.LOST_REPLY);
            sender.loseNext(Message.DELIVERY, Loss.LOST_REPLY);
            assertThatThrownBy(this::flush).isInstanceOf(PandoException.class);
        } else {
            Pause pause = sender.pauseAt(Point.DELIVERY_ACKNOWLEDGED);
            sender.release(Work.DELIVERIES);
            pause.awaitReached();
            sender.cutPower();
            sender.start();
        }
        assertThat(totals("s2r1", "t")).isEqualTo("2\t2");
        cluster.node(victim).cutPower();
        cluster.node(victim).start();
        sender.execute("INSERT INTO d VALUES (1, 10)");
        sender.release(Work.DELIVERIES);
        cluster.node("s2r2").start();

        assertSecondShardHolds("3\t12");
    }

    @Test
    void d1BatchThatOverlapsAnEarlierOneAddsOnlyWhatIsNew() {
        TestNode sender = createTables("logical", "MergeTree");
        sender.hold(Work.DELIVERIES);
        sender.text("INSERT INTO d VALUES (1, 1); INSERT INTO d VALUES (1, 2)");
        sender.loseNext(Message.DELIVERY, Loss.LOST_REPLY);
        assertFails(ErrorCode.NETWORK_ERROR, this::flush);
        sender.text("INSERT INTO d VALUES (1, 4); INSERT INTO d VALUES (1, 8)");
        sender.restart();

        assertSecondShardHolds("4\t15");
    }

    @Test
    void d2BacklogIsShownWhileOtherShardsGoOnAndArrivesAsOnePart() {
        TestNode sender = createTables("logical", "MergeTree");
        without("s2r1", () -> {
            IntStream.range(0, 30).forEach(v -> sender.execute("INSERT INTO d VALUES (0, 1), (1, 1)"));
            cluster.advanceTime(Duration.ofMinutes(1));
            assertThat(queues(
                            "data_files, data_compressed_bytes > 0, error_count > 0, last_exception LIKE '%ALL_CONNECTION%', last_exception_time > 0",
                            "data_files > 0"))
                    .isEqualTo("30\t1\t1\t1\t1");
            assertThat(List.of(totals("s1r2", "t"), totals("s2r2", "t"))).containsOnly("30\t30");
        });
        // The back-off has grown to 5 s by now.
        cluster.advanceTime(Duration.ofMillis(500));

        assertThat(totals("s2r1", "t")).isEqualTo("30\t30");
        assertThat(sql("s2r1", "SELECT max(max_block_number) FROM system.parts"))
                .isEqualTo("2");
        cluster.advanceTime(Duration.ofSeconds(2));
        assertThat(waitingFiles()).isEmpty();
    }

    @Test
    void d2InsertsAreDelayedAndThenRefusedByTheBytesThatWait() {
        TestNode sender = createTables("logical", "MergeTree");
        sender.execute("ALTER TABLE d MODIFY SETTING bytes_to_delay_insert = 1, max_delay_to_insert = 3");
        sender.hold(Work.DELIVERIES);
        sender.execute("INSERT INTO d VALUES (1, 1)");
        Instant start = cluster.now();
        assertFails(
                ErrorCode.DISTRIBUTED_TOO_MANY_PENDING_BYTES, () -> sender.execute("INSERT INTO d VALUES (1, 100)"));
        assertThat(Duration.between(start, cluster.now())).isBetween(Duration.ofSeconds(3), Duration.ofSeconds(4));

        Client<?> delayed = cluster.runClient("insert", () -> sender.execute("INSERT INTO d VALUES (1, 2)"));
        cluster.advanceTime(Duration.ofSeconds(1));
        flush();
        delayed.join();

        assertFails(
                ErrorCode.ARGUMENT_OUT_OF_BOUND,
                () -> sender.execute("ALTER TABLE d MODIFY SETTING bytes_to_throw_insert = 1"));
        sender.execute("ALTER TABLE d MODIFY SETTING bytes_to_throw_insert = 2, max_delay_to_insert = 600");
        start = cluster.now();
        assertFails(
                ErrorCode.DISTRIBUTED_TOO_MANY_PENDING_BYTES, () -> sender.execute("INSERT INTO d VALUES (1, 100)"));
        assertThat(Duration.between(start, cluster.now())).isLessThan(Duration.ofSeconds(1));
        assertThat(sender.text("SHOW CREATE TABLE d")).contains("bytes_to_throw_insert = 2");
        flush();
        assertSecondShardHolds("2\t3");
    }

    @Test
    void smallInsertsThatComeTogetherShareFiles() {
        TestNode sender = createTables("logical", "MergeTree");
        sender.hold(Work.DELIVERIES);
        IntStream.range(0, 32)
                .<Client<?>>mapToObj(
                        v -> cluster.runClient("insert", () -> sender.execute("INSERT INTO d VALUES (1, ?)", v)))
                .toList()
                .forEach(Client::join);

        assertThat(waitingFiles()).hasSizeLessThan(32);
        sender.cutPower();
        sender.start();
        assertSecondShardHolds("32\t496");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20_000})
    void d3AcknowledgedInsertsSurviveAPowerCutAtEachWrite(int rows) {
        TestNode sender = createTables("physical", "MergeTree");
        SimulatedDisk disk = sender.unwrap(SimulatedDisk.class);
        List<Integer> acknowledged = new ArrayList<>();
        boolean wasCut = true;
        for (int step = 0; wasCut; step++) {
            AtomicBoolean struck = new AtomicBoolean();
            disk.afterOperations(step, () -> {
                struck.set(true);
                disk.cutPower();
            });
            try {
                sender.execute(
                        "INSERT INTO d SELECT bitOr(intHash64(number), 1), %d FROM numbers(%d)".formatted(step, rows));
                acknowledged.add(step);
            } catch (PandoException e) {
                assertThat(struck).isTrue();
            }
            cluster.advanceTime(Duration.ofSeconds(2));
            wasCut = struck.get();
            sender.cutPower();
            sender.start();
            cluster.settle();
        }

        List<String> arrived = Stream.of("s2r1", "s2r2")
                .flatMap(
                        node -> sql(node, "SELECT v, count() FROM t GROUP BY v").lines())
                .toList();
        assertThat(acknowledged).hasSizeGreaterThan(3);
        assertThat(arrived)
                .doesNotHaveDuplicates()
                .allMatch(line -> line.endsWith("\t" + rows))
                .containsAll(
                        acknowledged.stream().map(step -> step + "\t" + rows).toList());
        assertThat(queues("sum(broken_data_files)", "1")).isEqualTo("0");
    }

    @ParameterizedTest
    @CsvSource({
        "truncate, 1, false",
        "truncate, 1, true",
        "truncate, 2, true",
        "corrupt, 1, false",
        "corrupt, 0, true",
        "delete, 1, false",
        "delete, 0, true",
        "delete, 1, true",
        "delete, 2, true"
    })
    void d3OnlyTheDamagedDeliveryIsSetAsideAndCounted(String damage, int index, boolean whileDown) {
        TestNode sender = createTables("logical", "MergeTree");
        sender.hold(Work.DELIVERIES);
        IntStream.range(0, 3).forEach(i -> sender.execute("INSERT INTO d VALUES (1, ?)", 1 << i));
        Path file = outbox().resolve(waitingFiles().get(index));
        if (whileDown) {
            without("s1r1", () -> damage(file, damage));
        } else {
            damage(file, damage);
        }
        flush();

        assertSecondShardHolds("2\t" + (7 - (1 << index)));
        assertThat(queues("data_files, broken_data_files", "1")).isEqualTo("0\t1\n0\t1");
        sender.restart();
        assertThat(queues("sum(broken_data_files)", "1")).isEqualTo("2");
        assertFails(ErrorCode.UNFINISHED, () -> sender.execute("DROP TABLE d"));
    }

    @ParameterizedTest
    @CsvSource({"run, truncate", "run, delete", "progress, corrupt", "progress, delete"})
    void d3DamagedBookkeepingLosesAndDoublesNothing(String name, String damage) {
        TestNode sender = createTables("logical", "MergeTree");
        cluster.node("s2r2").stop();
        cluster.node("s2r1").stop();
        sender.execute("INSERT INTO d VALUES (1, 1), (0, 1)");
        sender.execute("INSERT INTO d VALUES (0, 2)");
        sender.execute("INSERT INTO d VALUES (1, 4), (0, 4)");
        cluster.node("s2r1").start();
        cluster.settle();
        Path file = outbox().resolve(name);
        without("s1r1", () -> damage(file, damage));
        sender.execute("INSERT INTO d VALUES (1, 8), (0, 8)");
        cluster.node("s2r2").start();

        assertSecondShardHolds("3\t13");
        assertThat(List.of(totals("s1r1", "t"), totals("s1r2", "t"))).containsOnly("4\t15");
        assertThat(queues("sum(data_files), sum(broken_data_files)", "1")).isEqualTo("0\t0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void d4WaitingRowsArriveUnderTheNewColumns(boolean localFirst) {
        TestNode sender = createTables("logical", "MergeTree");
        cluster.executeOnAll("ALTER TABLE t ADD COLUMN old String, ADD COLUMN n UInt8");
        sender.execute("ALTER TABLE d ADD COLUMN old String, ADD COLUMN n UInt8");
        sender.hold(Work.DELIVERIES);
        String change = " DROP COLUMN old, ADD COLUMN fresh String DEFAULT 'new', MODIFY COLUMN n UInt32";
        List<Runnable> alters = List.of(
                () -> cluster.executeOnAll("ALTER TABLE t" + change), () -> sender.execute("ALTER TABLE d" + change));
        sender.execute("INSERT INTO d VALUES (1, 1, 'gone', 200)");
        alters.get(localFirst ? 0 : 1).run();
        sender.execute("INSERT INTO d (k, v, n) VALUES (3, 1, 7)");
        alters.get(localFirst ? 1 : 0).run();
        sender.execute("INSERT INTO d (k, n, fresh) VALUES (5, 70000, 'given')");
        flush();

        assertThat(sql("s2r2", "SELECT k, n, fresh FROM t ORDER BY k"))
                .isEqualTo("1\t200\tnew\n3\t7\tnew\n5\t70000\tgiven");
    }

    @Test
    void d4RenameWaitsForTheRowsThatHaveTheOldName() {
        TestNode sender = createTables("logical", "MergeTree");
        sender.hold(Work.DELIVERIES);
        sender.execute("INSERT INTO d VALUES (1, 7)");
        String rename = "ALTER TABLE %s RENAME COLUMN v TO w";

        without(
                "s2r1",
                () -> assertThatThrownBy(() -> sender.execute(rename.formatted("d")))
                        .hasMessageContaining("under its old name"));
        sender.execute(rename.formatted("d"));
        cluster.executeOnAll(rename.formatted("t"));
        flush();

        assertThat(List.of(sql("s2r1", "SELECT w FROM t"), sql("s2r2", "SELECT w FROM t")))
                .containsOnly("7");
    }

    @Test
    void d4WaitingRowsFollowTheRenamesOfTheLocalTables() {
        TestNode sender = createTables("logical", "MergeTree");
        sender.hold(Work.DELIVERIES);
        sender.execute("INSERT INTO d VALUES (1, 7)");

        cluster.executeOnAll("ALTER TABLE t RENAME COLUMN v TO w");
        cluster.executeOnAll("ALTER TABLE t RENAME COLUMN w TO x");
        cluster.node("s2r2").restart();
        flush();

        assertThat(List.of(sql("s2r1", "SELECT x FROM t"), sql("s2r2", "SELECT x FROM t")))
                .containsOnly("7");
    }

    @Test
    void d4RowsWithBothNamesOfARenamedColumnAreSetAside() {
        TestNode sender = createTables("logical", "MergeTree");
        sender.execute("ALTER TABLE d ADD COLUMN w Int64");
        sender.hold(Work.DELIVERIES);
        sender.execute("INSERT INTO d VALUES (1, 7, 8)");

        cluster.executeOnAll("ALTER TABLE t RENAME COLUMN v TO w");
        flush();

        assertThat(sql("s2r1", "SELECT count() FROM t")).isEqualTo("0");
        assertThat(sender.text("SELECT broken_data_files, last_exception FROM system.distribution_queue"))
                .contains("1\t", "one column under two names");
    }

    @Test
    void d4DeliveryThatCanNeverFitIsSetAsideOutOfItsBatch() {
        TestNode sender = createTables("logical", "MergeTree");
        sender.execute("ALTER TABLE d MODIFY COLUMN v String");
        sender.hold(Work.DELIVERIES);
        Stream.of("1", "2", "word", "4", "8").forEach(v -> sender.execute("INSERT INTO d VALUES (1, ?)", v));
        flush();

        assertSecondShardHolds("4\t15");
        assertThat(queues("broken_data_files, broken_data_compressed_bytes > 0, last_exception LIKE '%word%'", "1"))
                .isEqualTo("1\t1\t1\n1\t1\t1");
    }

    /** Each default fails where {@code v} is 1. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "length(range(intDiv(1, v) * 10000000000))",
                "length(range(0, 5, v - 1))",
                "match('a', repeat('(', intDiv(1, v)))",
                "length(arrayResize([1], intDiv(1, v) * 10000000000))"
            })
    void d4DeliveryThatAFunctionFailsOnBlocksNothing(String expression) {
        TestNode sender = createTables("logical", "MergeTree");
        cluster.executeOnAll("ALTER TABLE t ADD COLUMN computed UInt64 DEFAULT " + expression);
        sender.hold(Work.DELIVERIES);
        sender.text("INSERT INTO d VALUES (1, 1); INSERT INTO d VALUES (1, 2)");

        flush();

        assertSecondShardHolds("1\t2");
        assertThat(queues("data_files, broken_data_files", "1")).isEqualTo("0\t1\n0\t1");
    }

    @ParameterizedTest
    @CsvSource({
        "physical, false, 'true, but default.t is not replicated', 1",
        "logical, true, 'false, but default.t is replicated', 2"
    })
    void d5MismatchedInternalReplicationBehavesAsInClickHouseWithAWarning(
            String scheme, boolean isReplicated, String warning, int copies) {
        TestNode sender = createTables(scheme, isReplicated ? REPLICATED : "MergeTree");
        sender.execute(FOREGROUND + " VALUES (1, 1)");
        cluster.settle();

        assertThat(Stream.of("s2r1", "s2r2").filter(node -> totals(node, "t").equals("1\t1")))
                .hasSize(copies);
        assertThat(sender.text("SELECT message FROM system.warnings"))
                .hasLineCount(1)
                .contains("default.d", "Shard 2", warning);
    }

    @Test
    void d7ForegroundErrorNamesWhatWasWrittenAndARetryUnderTheTokenLeavesOneCopy() {
        TestNode sender = createTables("physical", REPLICATED);
        sender.execute(
                "CREATE TABLE chance AS t ENGINE = Distributed(physical_consistency_cluster, default, t, rand())");
        String insert = FOREGROUND + ", insert_deduplication_token = 'a' VALUES (0, 1), (1, 1)";
        without(
                "s2r1",
                () -> without(
                        "s2r2",
                        () -> assertThatThrownBy(() -> sender.execute(insert))
                                .hasMessageContaining("written to [shard 1], and wait in the outbox for [shard 2]")));
        cluster.settle();
        sender.execute(insert);
        IntStream.range(0, 10)
                .forEach(retry ->
                        sender.execute("INSERT INTO chance SETTINGS insert_deduplication_token = 'b' VALUES (2, 10)"));
        cluster.settle();

        assertThat(totals("s1r1", "d")).isEqualTo("3\t12");
        assertThat(sender.text("SELECT count() FROM system.warnings")).isEqualTo("0");
    }

    @Test
    void d7ForegroundInsertThatMissesOneReplicaLeavesItsRowsInTheOutbox() {
        TestNode sender = createTables("logical", "MergeTree");

        without("s2r2", () -> {
            assertThatThrownBy(() -> sender.execute(FOREGROUND + " VALUES (1, 1)"))
                    .hasMessageContainingAll("written to [shard 2 at s2r1", "wait in the outbox for [shard 2 at s2r2");
            assertThat(totals("s2r1", "t")).isEqualTo("1\t1");
        });

        assertSecondShardHolds("1\t1");
    }

    @Test
    void d7ReadOnlyReplicaIsPassedOver() {
        TestNode sender = createTables("physical", REPLICATED);
        sender.execute(FOREGROUND + " VALUES (0, 1)");
        sender.cutFromZooKeeper();
        cluster.advanceTime(Duration.ofMinutes(1));
        sender.execute(FOREGROUND + " VALUES (0, 2)");

        onceSettled(() -> assertThat(totals("s1r2", "t")).isEqualTo("2\t3"));
    }

    @Test
    void d10RowsLandByTheirUnsignedKeyAndTheWeights() {
        cluster.executeOnAll("CREATE TABLE t (name String, k String) ENGINE = MergeTree ORDER BY k");
        for (String type : List.of("Int8", "Int16", "Int32", "Int64", "UInt64")) {
            sql("s1r1", """
                    CREATE TABLE d_%1$s (name String, k %1$s) ENGINE = Distributed(uneven_cluster, default, t, k);
                    INSERT INTO d_%1$s SETTINGS distributed_foreground_insert = 1
                    SELECT '%1$s', to%1$s(-1 - toInt64(number)) FROM numbers(19)""".formatted(type));
        }
        // 2^32 - 1 leaves 5 and 2^64 - 1 leaves 16, and the first shard takes the remainders up to 8.
        assertThat(
                        sql(
                                "s1r1",
                                "SELECT name, arraySort(groupArray(-toInt8(toInt64(k)))) FROM t WHERE name != 'UInt64' GROUP BY name ORDER BY name"))
                .isEqualTo("""
                Int16\t[1,2,3,4,5,6,17,18,19]
                Int32\t[1,2,3,4,5,6,17,18,19]
                Int64\t[9,10,11,12,13,14,15,16,17]
                Int8\t[1,2,3,4,5,6,17,18,19]""");
        assertThat(sql("s1r1", "SELECT count(), min(k), max(k) FROM t WHERE name = 'UInt64'"))
                .isEqualTo("9\t18446744073709551599\t18446744073709551607");
    }

    @Test
    void quorumReachesTheShard() {
        TestNode sender = createTables("physical", REPLICATED);
        cluster.node("s2r2").stop();
        cluster.advanceTime(Duration.ofMinutes(1));
        assertThatThrownBy(() -> sender.execute(FOREGROUND + ", insert_quorum = 2 VALUES (1, 1)"))
                .hasMessageContaining("wait in the outbox for [shard 2]");
        assertThat(totals("s2r1", "t")).isEqualTo("0\t0");
        cluster.node("s2r2").start();

        assertSecondShardHolds("1\t1");
    }

    @Test
    void viewThatFeedsADistributedTableAddsNothingForARepeatedInsert() {
        TestNode sender = createTables("logical", "MergeTree");
        sender.text("CREATE TABLE source AS t; CREATE MATERIALIZED VIEW feed TO d AS SELECT k, v FROM source");
        Stream.of("a", "a", "b")
                .forEach(token ->
                        sender.execute("INSERT INTO source SETTINGS insert_deduplication_token = '%s' VALUES (1, 1)"
                                .formatted(token)));

        assertSecondShardHolds("2\t2");
    }

    @ParameterizedTest
    @CsvSource({"s1r1, 0", "s1r1, 1", "s1r2, 1"})
    void viewOfTheLocalTableMayWriteBackThroughItsDistributedTable(String node, int inForeground) {
        cluster.executeOnAll(createStatement("t", "MergeTree"));
        sql(node, """
CREATE TABLE d AS t ENGINE = Distributed(logical_consistency_cluster, default, t, k);
CREATE MATERIALIZED VIEW back TO d AS SELECT k, 100 AS v FROM t WHERE t.v = 1""");

        sql(node, "INSERT INTO d SETTINGS distributed_foreground_insert = %d VALUES (0, 1)".formatted(inForeground));

        cluster.settle();
        assertThat(List.of(totals("s1r1", "t"), totals("s1r2", "t"))).containsOnly("2\t101");
    }

    @Test
    void shardCanBeNamedInPlaceOfAKey() {
        TestNode sender = createTables("logical", "MergeTree");
        sender.execute("INSERT INTO d SETTINGS insert_shard_id = 2 VALUES (0, 1), (1, 1)");
        assertFails(
                ErrorCode.INVALID_SHARD_ID,
                () -> sender.execute("INSERT INTO d SETTINGS insert_shard_id = 3 VALUES (0, 1)"));
        assertSecondShardHolds("2\t2");

        sender.execute("CREATE TABLE keyless AS t ENGINE = Distributed(logical_consistency_cluster, default, t)");
        sender.execute("INSERT INTO keyless SETTINGS insert_distributed_one_random_shard = 1 VALUES (0, 5), (1, 5)");
        cluster.settle();
        assertThat(totals("s1r1", "t")).isIn("0\t0", "2\t10");
        assertThat(totals("s1r1", "d")).isEqualTo("4\t12");
    }

    @Test
    void detachKeepsWhatWaitsAndTruncateSaysWhatItDiscards() {
        TestNode sender = createTables("logical", "MergeTree");
        without("s2r1", () -> {
            sender.text("INSERT INTO d VALUES (1, 1); DETACH TABLE d; ATTACH TABLE d");
            cluster.settle();
            assertFails(ErrorCode.ALL_CONNECTION_TRIES_FAILED, () -> sender.execute("DROP TABLE d"));
            sender.text("TRUNCATE TABLE d; INSERT INTO d VALUES (1, 2)");
            assertThat(sender.text("SELECT message FROM system.warnings")).contains("discarded 1 deliveries");
        });
        sender.execute("DROP TABLE d");

        assertThat(List.of(totals("s2r1", "t"), totals("s2r2", "t"))).containsExactly("1\t2", "2\t3");
    }

    @Test
    void dropDeliversAnInsertThatComesWhileItFlushes() {
        TestNode sender = createTables("logical", "MergeTree");
        sender.hold(Work.DELIVERIES);
        sender.execute("INSERT INTO d VALUES (1, 1)");
        Pause pause = sender.pauseAt(Point.DELIVERY_ACKNOWLEDGED);
        Client<?> drop = cluster.runClient("drop", () -> sender.execute("DROP TABLE d"));
        pause.awaitReached();
        sender.execute("INSERT INTO d VALUES (1, 2)");
        pause.resume();
        drop.join();

        assertSecondShardHolds("2\t3");
    }

    @Test
    void tableThatCannotBeOpenedIsNotDroppedWithItsRows() {
        TestNode sender = createTables("logical", "MergeTree");
        sender.hold(Work.DELIVERIES);
        sender.execute("INSERT INTO d VALUES (1, 1)");
        Path outbox = outbox();
        without("s1r1", () -> damage(outbox.resolveSibling("definition"), "corrupt"));

        assertFails(ErrorCode.UNFINISHED, () -> sender.execute("DROP TABLE d"));
        delete("s1r1", outbox);
        sender.execute("DROP TABLE d");
    }

    private TestNode createTables(String scheme, String engine) {
        cluster.executeOnAll(createStatement("t", engine));
        sql(
                "s1r1",
                "CREATE TABLE d AS t ENGINE = Distributed(%s_consistency_cluster, default, t, k)".formatted(scheme));
        return cluster.node("s1r1");
    }

    private void flush() {
        sql("s1r1", "SYSTEM FLUSH DISTRIBUTED d");
    }

    private void assertSecondShardHolds(String totals) {
        cluster.settle();
        assertThat(List.of(totals("s2r1", "t"), totals("s2r2", "t"))).containsOnly(totals);
    }

    private String queues(String columns, String condition) {
        return sql("s1r1", "SELECT %s FROM system.distribution_queue WHERE %s".formatted(columns, condition));
    }

    private Path outbox() {
        return Path.of(queues("any(data_path)", "1"));
    }

    private List<String> waitingFiles() {
        return disk("s1r1").list(outbox()).stream()
                .filter(name -> name.matches("[0-9]+"))
                .toList();
    }

    private void damage(Path file, String how) {
        SimulatedDisk disk = cluster.node("s1r1").unwrap(SimulatedDisk.class);
        switch (how) {
            case "truncate" -> disk.corrupt(file, bytes -> Arrays.copyOf(bytes, bytes.length / 2));
            case "corrupt" ->
                disk.corrupt(file, bytes -> {
                    bytes[10]++;
                    return bytes;
                });
            default -> delete("s1r1", file);
        }
    }
}
