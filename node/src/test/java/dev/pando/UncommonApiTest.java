package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.Shard;
import dev.pando.core.table.Table;
import dev.pando.core.type.Types;
import org.junit.jupiter.api.Test;

/** The parts of the API that most programs do without. */
class UncommonApiTest extends OpenNode {
    @Override
    Configuration.Builder configure(Configuration.Builder builder) {
        return builder.httpPort(0)
                .advertisedHost("localhost")
                .embeddedZooKeeper(0)
                .insertBlockBytes(1 << 20);
    }

    @Test
    void aSchemaDescribesAReplicaAndADistributedTableOverIt() {
        Address self = db.address().orElseThrow();
        assertThat(self.host()).isEqualTo("localhost");
        db.reconfigure(configure(Configuration.builder(directory))
                .cluster(Cluster.of("one", Shard.physical(self)))
                .build());

        Table replica = db.createTable(
                "t",
                TableSchema.replicatedMergeTree("/it's/t", "r'1")
                        .column("k", Types.UINT32)
                        .column("is on", Types.BOOL)
                        .orderBy("intHash32(k)", "is on")
                        .primaryKey("intHash32(k)")
                        .sampleBy("intHash32(k)"));
        db.createTable(
                "d",
                TableSchema.distributed("one", replica.name(), "k")
                        .column("k", Types.UINT32)
                        .column("is on", Types.BOOL));
        try (Appender rows = db.appender("d")) {
            rows.append(1).append(true).endRow().append(2).append(false).endRow();
        }

        assertThat(rows("SELECT * FROM t ORDER BY k")).containsExactly("1 true", "2 false");
        assertThat(rows("SELECT zookeeper_path, replica_name FROM system.replicas"))
                .containsExactly("/it's/t r'1");
        assertThat(rows("SELECT primary_key, sampling_key FROM system.tables WHERE name = 't'"))
                .containsExactly("intHash32(k) intHash32(k)");
    }

    @Test
    void aLongInsertIsCutIntoBlocksOfTheConfiguredSize() {
        db.runScript("CREATE TABLE t (k UInt64) ORDER BY k; SYSTEM STOP MERGES t");
        Query insert = db.prepare("INSERT INTO t SELECT number FROM numbers(500000)");
        insert.execute();

        assertThat(db.table("t").parts()).hasSizeBetween(3, 4);
        assertThat(insert.progress().readBytes()).isEqualTo(500_000L * Long.BYTES);
        try (Rows rows = db.query("SELECT avg(k) AS mean FROM t")) {
            rows.next();
            assertThat(rows.getDouble("mean")).isEqualTo(249_999.5);
        }
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndSaysWhere() {
        assertRefused(
                () -> db.runScript(
                        "CREATE TABLE a (k UInt8) ORDER BY k;\nDROP TABLE a;\nSELECT nothing;\nCREATE DATABASE b"),
                ErrorCode.UNKNOWN_IDENTIFIER,
                "line 2");
        assertThat(rows("SHOW DATABASES")).doesNotContain("b");
    }
}
