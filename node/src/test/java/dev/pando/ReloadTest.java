package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.Shard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadTest {
    @TempDir
    private Path directory;

    @Test
    void filesAreReadAgainUnderWhatJavaAddedAndAMistakeChangesNothing() throws IOException {
        Path file =
                write("config.xml", "<macros><shard>01</shard><replica>a</replica></macros>" + cluster("main", "1"));
        Cluster added = Cluster.of("added", Shard.logical(new Address("127.0.0.1", 9)));
        try (Pando db = Pando.open(Configuration.load(file).toBuilder()
                .macro("replica", "b")
                .cluster(added)
                .build())) {
            write(
                    "config.xml",
                    "<macros><shard>02</shard><replica>a</replica></macros><insert_block_bytes>9</insert_block_bytes>");
            Path override = write("config.d/more.xml", cluster("other", "2"));
            db.execute("SYSTEM RELOAD CONFIG");
            assertThat(rows(db, "SELECT * FROM system.macros")).containsExactly("[replica, b]", "[shard, 02]");
            assertThat(rows(db, "SELECT cluster, port FROM system.clusters"))
                    .containsExactly("[added, 9]", "[other, 2]");
            assertThat(rows(db, "SELECT message FROM system.warnings"))
                    .singleElement()
                    .asString()
                    .endsWith("take a restart: insertBlockBytes]");

            write("config.d/more.xml", cluster("third", "http"));
            assertThatThrownBy(() -> db.execute("SYSTEM RELOAD CONFIG"))
                    .hasMessageContaining(override + ", key remote_servers.third.shard.replica.port");
            assertThat(rows(db, "SELECT cluster FROM system.clusters")).containsExactly("[added]", "[other]");
        }
    }

    @Test
    void aShardThatJavaAddsIsWrittenAndReadAtOnce() {
        try (Pando first = open("first");
                Pando second = open("second")) {
            Shard own = Shard.logical(first.address().orElseThrow());
            Shard other = Shard.logical(second.address().orElseThrow());
            first.reconfigure(node("first").cluster(Cluster.of("main", own)).build());
            first.execute("CREATE TABLE all_t AS t ENGINE = Distributed(main, default, t, k)");
            first.execute("INSERT INTO all_t VALUES (0), (1)");

            first.reconfigure(
                    node("first").cluster(Cluster.of("main", own, other)).build());
            first.execute("INSERT INTO all_t SETTINGS distributed_foreground_insert = 1 VALUES (2), (3)");

            assertThat(rows(first, "SELECT k, _shard_num FROM all_t ORDER BY k"))
                    .containsExactly("[0, 1]", "[1, 1]", "[2, 1]", "[3, 2]");
            assertThat(rows(first, "SELECT message FROM system.warnings")).isEmpty();
        }
    }

    private Configuration.Builder node(String name) {
        return Configuration.builder(directory.resolve(name)).httpPort(0);
    }

    private Pando open(String name) {
        Pando db = Pando.open(node(name).build());
        db.execute("CREATE TABLE t (k UInt64) ORDER BY k");
        return db;
    }

    private Path write(String name, String keys) throws IOException {
        Files.createDirectories(directory.resolve("config.d"));
        return Files.writeString(directory.resolve(name), "<clickhouse>" + keys + "</clickhouse>");
    }

    private static String cluster(String name, String port) {
        return "<remote_servers><%s><shard><replica><host>127.0.0.1</host><port>%s</port></replica></shard></%1$s></remote_servers>"
                .formatted(name, port);
    }

    private static List<String> rows(Pando db, String sql) {
        return db.query(sql).toList().stream().map(String::valueOf).toList();
    }
}
