package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.Configuration;
import dev.pando.Pando;
import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.Shard;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.internal.node.Node;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.log.LogPath;
import dev.pando.testkit.Point;
import dev.pando.testkit.internal.real.Ports;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnClusterTest extends ClusterTestBase {
    private static final String ON_CLUSTER = " ON CLUSTER physical_consistency_cluster";

    @Test
    void d9HostThatWasDownRunsWhatItMissedOnceAndInOrder() {
        sql("s1r1", createStatement("missed" + ON_CLUSTER, "MergeTree"));
        sql("s2r2", "INSERT INTO missed VALUES (0, 1)");
        without("s2r2", () -> {
            assertThatThrownBy(() -> sql(
                            "s1r1",
                            "ALTER TABLE missed" + ON_CLUSTER
                                    + " UPDATE v = v + 1 WHERE 1 SETTINGS distributed_ddl_task_timeout = 1"))
                    .hasMessageContaining("TIMEOUT_EXCEEDED")
                    .hasMessageContaining(cluster.node("s2r2").address().toString());
            for (String command : List.of("DROP COLUMN absent", "UPDATE v = v * 10 WHERE 1")) {
                sql(
                        "s1r2",
                        "ALTER TABLE missed%s %s SETTINGS distributed_ddl_task_timeout = 0"
                                .formatted(ON_CLUSTER, command));
            }
        });
        onceSettled(() -> assertThat(totals("s2r2", "missed")).isEqualTo("1\t20"));

        without("s2r2", () -> {});
        sql("s1r1", "ALTER TABLE missed" + ON_CLUSTER + " UPDATE v = v + 3 WHERE 1 SETTINGS mutations_sync = 1");
        assertThat(totals("s2r2", "missed")).isEqualTo("1\t23");
    }

    @Test
    void changeOfAReplicatedTableRunsOnceInEachShard() {
        sql("s1r1", createStatement("once" + ON_CLUSTER, REPLICATED));
        sql("s1r1", "INSERT INTO once VALUES (0, 1)");
        sql("s2r2", "INSERT INTO once VALUES (0, 1)");
        assertThat(sql("s1r2", "ALTER TABLE once" + ON_CLUSTER + " ADD COLUMN w Int8 DEFAULT 7"))
                .hasLineCount(4);
        sql("s2r1", "ALTER TABLE once" + ON_CLUSTER + " UPDATE v = v + w WHERE 1 SETTINGS mutations_sync = 2");
        assertThat(NODES).map(node -> totals(node, "once")).containsOnly("1\t8");

        sql("s2r1", "DROP TABLE once" + ON_CLUSTER);
        assertThat(NODES).map(node -> sql(node, "EXISTS TABLE once")).containsOnly("0");
    }

    /** Without the cancellation, closing would take the hour of {@code receive_timeout}. */
    @Test
    void nodeClosesWhileItsTaskWaitsForAReplicaThatIsDown() {
        create("waits", REPLICATED, "s1r1", "s1r2");
        sql("s1r1", "INSERT INTO waits VALUES (0, 1)");
        without("s1r2", () -> {
            sql("s1r1", """
                    ALTER TABLE waits ON CLUSTER physical_one_shard UPDATE v = v + 1 WHERE 1
                    SETTINGS mutations_sync = 2, receive_timeout = 3600, distributed_ddl_task_timeout = 0""");
            cluster.advanceTime(Duration.ofSeconds(40));
            assertThat(totals("s1r1", "waits")).isEqualTo("1\t2");
            without("s1r1", () -> {});
        });
        sql("s1r1", "OPTIMIZE TABLE waits ON CLUSTER physical_one_shard");
        assertThat(sql("s1r1", "SELECT count() FROM system.mutations WHERE table = 'waits'"))
                .isEqualTo("1");
        assertReplicasHold("waits", 1, 2);
    }

    @Test
    void d9OutputModesTellOfAHostThatFailedAndOneThatIsDown() {
        sql("s1r2", "CREATE DATABASE taken");
        cluster.node("s2r2").stop();
        String create = "CREATE DATABASE %s" + ON_CLUSTER
                + " SETTINGS distributed_ddl_task_timeout = 5, distributed_ddl_output_mode = '%s'";

        Instant start = cluster.now();
        assertThat(cluster.node("s1r1").query(create.formatted("taken", "never_throw")))
                .map(row -> row.get(2) + " " + row.get(4))
                .containsExactly("0 3", "82 2", "0 1", "null 1");
        assertThat(Duration.between(start, cluster.now())).isBetween(Duration.ofSeconds(5), Duration.ofSeconds(6));
        assertFails(
                ErrorCode.DATABASE_ALREADY_EXISTS,
                () -> sql("s1r1", create.formatted("taken", "null_status_on_timeout")));
        assertThat(sql("s1r1", create.formatted("a", "null_status_on_timeout")))
                .hasLineCount(4)
                .endsWith("\\N\t\\N\t1\t0");
        assertFails(ErrorCode.TIMEOUT_EXCEEDED, () -> sql("s1r1", create.formatted("b", "none")));

        start = cluster.now();
        assertThat(sql("s1r1", create.formatted("c", "none_only_active"))).isEmpty();
        assertThat(sql("s1r1", create.formatted("d", "throw_only_active"))).hasLineCount(4);
        assertThat(Duration.between(start, cluster.now())).isLessThan(Duration.ofSeconds(5));

        String queue =
                "SELECT status, exception_code, count() FROM system.distributed_ddl_queue GROUP BY 1, 2 ORDER BY 1, 2";
        assertThat(sql("s1r1", queue)).isEqualTo("Finished\t0\t14\nFinished\t82\t4\nInactive\t\\N\t6");
        cluster.node("s2r2").start();
        comeToRest();
        assertThat(sql("s2r1", queue)).isEqualTo("Finished\t0\t19\nFinished\t82\t5");
        assertThat(
                        sql(
                                "s2r1",
                                "SELECT DISTINCT cluster, query, settings['distributed_ddl_output_mode'] FROM system.distributed_ddl_queue WHERE entry = 'query-0000000004'"))
                .isEqualTo("physical_consistency_cluster\tCREATE DATABASE b\tnone");
    }

    @Test
    void d9StatementThatACrashCutShortIsRepeatedOnlyIfThatIsHarmless() {
        create("counts", "MergeTree", "s1r1", "s1r2");
        sql("s1r2", "INSERT INTO counts VALUES (0, 1)");
        String patient = " SETTINGS distributed_ddl_task_timeout = 0, mutations_sync = 1";

        sql("s1r2", "SYSTEM STOP MERGES");
        sql("s1r1", "ALTER TABLE counts ON CLUSTER logical_one_shard UPDATE v = v + 1 WHERE 1" + patient);
        cluster.advanceTime(Duration.ofSeconds(1));
        assertThat(sql("s1r2", "SELECT count() FROM system.mutations WHERE NOT is_done"))
                .isEqualTo("1");
        cluster.node("s1r2").cutPower();
        cluster.node("s1r2").start();
        comeToRest();
        assertThat(totals("s1r2", "counts")).isEqualTo("1\t2");
        assertThat(sql("s1r2", "SELECT message FROM system.warnings"))
                .contains("may or may not have been applied: ALTER TABLE counts");

        var pause = cluster.node("s1r2").pauseAt(Point.INSERT_WRITTEN);
        sql("s1r1", "CREATE TABLE filled ON CLUSTER logical_one_shard ORDER BY k AS SELECT * FROM counts" + patient);
        pause.awaitReached();
        cluster.node("s1r2").cutPower();
        cluster.node("s1r2").start();
        onceSettled(() -> assertThat(totals("s1r2", "filled")).isEqualTo("1\t2"));
    }

    @Test
    void d9ResultThatNeverReachedZooKeeperDoesNotRunTheStatementAgain() {
        create("counts", "MergeTree", "s1r1", "s1r2");
        sql("s1r2", "INSERT INTO counts VALUES (0, 1)");
        sql(
                "s1r1",
                "ALTER TABLE counts ON CLUSTER logical_one_shard UPDATE v = v + 1 WHERE 1 SETTINGS distributed_ddl_task_timeout = 0");
        cluster.advanceTime(Duration.ofSeconds(1));
        String finished = "SELECT count() FROM system.distributed_ddl_queue WHERE exception_code = 0";
        assertThat(totals("s1r2", "counts")).isEqualTo("1\t2");
        assertThat(sql("s1r1", finished)).isEqualTo("0");

        cluster.node("s1r2").cutPower();
        cluster.node("s1r2").start();
        comeToRest();

        assertThat(totals("s1r2", "counts")).isEqualTo("1\t2");
        assertThat(sql("s1r1", finished)).isEqualTo("2");
    }

    @Test
    void aLogThatIsPutBackFromABackupRepeatsNothingAndTakesNewStatements() {
        String update =
                "ALTER TABLE counts ON CLUSTER logical_one_shard UPDATE v = v + %d WHERE 1 SETTINGS distributed_ddl_task_timeout = %d";
        create("counts", "MergeTree", "s1r1", "s1r2");
        sql("s1r2", "INSERT INTO counts VALUES (0, 0)");
        cluster.settle();
        Keeper keeper = cluster.node("s2r1")
                .unwrap(Node.class)
                .services()
                .seams()
                .keeper()
                .orElseThrow();
        KeeperLog log = new LogPath(keeper, "/clickhouse/task_queue/ddl").find().orElseThrow();
        Function<String, List<String>> nodesIn = name -> keeper.children(log.node(name)).orElseThrow().stream()
                .map(child -> log.node(name) + "/" + child)
                .toList();
        sql("s1r1", update.formatted(1, 0));
        List<String> tip = nodesIn.apply("tip");
        List<String> entries = nodesIn.apply("entries");
        sql("s1r1", update.formatted(10, 180));
        sql("s1r1", update.formatted(100, 180));
        comeToRest();

        List<Keeper.Operation> rollBack = new ArrayList<>();
        Stream.of("tip", "entries")
                .flatMap(name -> nodesIn.apply(name).stream())
                .filter(node -> !entries.contains(node))
                .forEach(node -> rollBack.add(new Keeper.Delete(node)));
        tip.forEach(node -> rollBack.add(Keeper.Create.empty(node)));
        assertThat(keeper.transact(rollBack)).isEmpty();
        cluster.advanceTime(Duration.ofSeconds(10));
        sql("s1r1", update.formatted(1000, 180));

        onceSettled(() -> assertThat(totals("s1r2", "counts")).isEqualTo("1\t1111"));
        assertThat(sql("s1r2", "SELECT message FROM system.warnings")).contains("has lost the ON CLUSTER log");
    }

    @Test
    void lateHostJoinsAReplicatedTableThatWasAlteredAndUsesTheStatementsTime() {
        sql("s1r1", "SET distributed_ddl_output_mode = 'none_only_active'");
        without("s1r2", () -> {
            sql("s1r1", createStatement("late" + ON_CLUSTER, "ReplicatedMergeTree"));
            sql("s1r1", "INSERT INTO late VALUES (0, 1)");
            sql("s1r1", "ALTER TABLE late" + ON_CLUSTER + " ADD COLUMN w Int8 DEFAULT 7");
            sql("s1r1", "CREATE TABLE stamp" + ON_CLUSTER + " ORDER BY at AS SELECT now() AS at");
            cluster.advanceTime(Duration.ofHours(1));
        });
        comeToRest();

        assertThat(sql("s1r2", "SELECT * FROM late")).isEqualTo("0\t1\t7");
        assertThat(sql("s1r2", "SELECT * FROM stamp")).isEqualTo(sql("s1r1", "SELECT * FROM stamp"));
        assertThat(sql("s1r2", "SELECT DISTINCT exception_code FROM system.distributed_ddl_queue"))
                .isEqualTo("0");
    }

    @Test
    void uuidIsTheSameOnEveryHostAndNewForEachTable() {
        sql("s1r1", createStatement("first" + ON_CLUSTER, "ReplicatedMergeTree"));
        sql("s1r1", "CREATE TABLE second" + ON_CLUSTER + " AS first");

        String paths = "SELECT zookeeper_path FROM system.replicas";
        assertThat(sql("s1r1", paths).lines())
                .hasSize(2)
                .doesNotHaveDuplicates()
                .allMatch(path -> path.matches("/clickhouse/tables/[0-9a-f-]{36}/01"));
        assertThat(sql("s1r2", paths))
                .isEqualTo(sql("s1r1", paths))
                .isEqualTo(sql("s2r1", paths).replaceAll("(?m)/02$", "/01"));
        assertFails(
                ErrorCode.BAD_ARGUMENTS, () -> create("alone", "ReplicatedMergeTree('/{uuid}', '{replica}')", "s1r1"));
    }

    @Test
    void everyKindOfDefinitionAndSystemStatementRunsOnEveryHost() {
        String statements = """
CREATE DATABASE d @
CREATE TABLE d.t @ (k UInt64, v Int64) ENGINE = ReplicatedMergeTree ORDER BY k
CREATE TABLE d.u @ AS d.t
CREATE TABLE d.all_t @ AS d.t ENGINE = Distributed(physical_consistency_cluster, d, t, k)
CREATE OR REPLACE VIEW d.v @ AS SELECT 1
CREATE MATERIALIZED VIEW d.m @ TO d.u AS SELECT * FROM d.t
ALTER TABLE d.m @ MODIFY QUERY SELECT k, v + 1 AS v FROM d.t
DELETE FROM d.t @ WHERE k = 1
OPTIMIZE TABLE d.t @ FINAL
TRUNCATE TABLE d.t @
KILL MUTATION @ WHERE database = 'd'
SYSTEM STOP MERGES @ d.t
SYSTEM START MERGES d.t @
SYSTEM SYNC REPLICA @ d.t
SYSTEM RESTART REPLICA @ d.t
SYSTEM FLUSH DISTRIBUTED d.all_t @
SYSTEM RELOAD CONFIG @
SYSTEM FLUSH LOGS @
DROP VIEW d.m @
DETACH TABLE d.u @
ATTACH TABLE d.u @
EXCHANGE TABLES d.t AND d.u @
RENAME TABLE d.u TO d.w @
DROP TABLE d.w @ SYNC
DROP DATABASE d @
""";
        for (String statement : statements.lines().toList()) {
            assertThat(cluster.node("s2r1").query(statement.replace(" @", ON_CLUSTER)))
                    .as(statement)
                    .map(row -> String.valueOf(row.get(2)))
                    .containsExactly("0", "0", "0", "0");
        }
        assertThat(NODES).map(node -> sql(node, "SHOW DATABASES")).containsOnly("default\nsystem");
        assertFails(ErrorCode.BAD_ARGUMENTS, () -> sql("s1r1", "SYSTEM CHECK REPLICAS t" + ON_CLUSTER));
    }

    @Test
    void d9HostThatDoesNotKnowItsNameInTheClusterIsNamedAtOnce(@TempDir Path data) {
        try (Ports ports = Ports.reserve(3)) {
            // It leads to the second node, which calls itself 127.0.0.1.
            Address alias = new Address("[::ffff:127.0.0.1]", ports.address(1).port());
            Configuration.Builder node =
                    Configuration.builder(data).cluster(Cluster.of("pair", Shard.logical(ports.address(0), alias)));
            try (Pando first = Pando.open(node.dataDirectory(data.resolve("first"))
                            .httpPort(ports.address(0).port())
                            .embeddedZooKeeper(ports.address(2).port())
                            .build());
                    Pando second = Pando.open(node.dataDirectory(data.resolve("second"))
                            .httpPort(alias.port())
                            .zooKeeper(ports.address(2).toString())
                            .build())) {
                assertThatThrownBy(() -> first.execute(
                                "CREATE DATABASE d ON CLUSTER pair SETTINGS distributed_ddl_task_timeout = -1"))
                        .hasMessageContaining(ports.address(0) + " succeeded")
                        .hasMessageContaining("calls itself " + ports.address(1));
                assertThat(second.query("SHOW DATABASES").toList()).doesNotContain(List.of("d"));
            }
        }
    }

    /** A host puts off recording a result, since the initiator may do it. */
    private void comeToRest() {
        cluster.settle();
        cluster.advanceTime(Duration.ofSeconds(10));
        cluster.settle();
    }

    @Test
    void withoutZooKeeperHostsAreCalledAndOneThatIsDownIsAnError(@TempDir Path data) {
        try (Ports ports = Ports.reserve(2);
                Pando first = openWithoutZooKeeper(data, ports, 0)) {
            try (Pando second = openWithoutZooKeeper(data, ports, 1)) {
                assertThat(first.query(createStatement("direct ON CLUSTER pair", "MergeTree"))
                                .toList())
                        .hasSize(2);
                assertThat(second.query("SHOW TABLES").toList()).containsExactly(List.of("direct"));
            }
            assertThatThrownBy(() -> first.execute("DROP TABLE direct ON CLUSTER pair"))
                    .hasMessageContaining(
                            ports.address(0) + " succeeded, " + ports.address(1) + " failed with code 279");
            assertThat(first.query("SHOW TABLES").toList()).isEmpty();
        }
    }

    private static Pando openWithoutZooKeeper(Path data, Ports ports, int index) {
        return Pando.open(Configuration.builder(data.resolve("node" + index))
                .httpPort(ports.address(index).port())
                .cluster(Cluster.of("pair", Shard.logical(ports.address(0), ports.address(1))))
                .build());
    }
}
