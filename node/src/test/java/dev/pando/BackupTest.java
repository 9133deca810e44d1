package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.Shard;
import dev.pando.core.internal.text.Quoting;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest extends PartFixtures {
    private static final List<String> ALL = List.of("1 1 x", "2 2 y");

    @Override
    Configuration.Builder configure(Configuration.Builder builder) {
        return builder.httpPort(0).cluster(Cluster.of("one", Shard.logical(new Address("127.0.0.1", 1))));
    }

    @BeforeEach
    void fill() {
        run("CREATE DATABASE d");
        create("d.a");
        run("INSERT INTO d.a VALUES (1, 1, 'x'), (2, 2, 'y')");
    }

    @Test
    void aDatabaseComesBackUnderItsOwnNameOrAnother() {
        run(
                "CREATE TABLE d.`../odd name` (gone UInt8, p UInt8, k UInt32) " + LAYOUT,
                "INSERT INTO d.`../odd name` VALUES (9, 1, 5), (9, 1, 6)",
                "ALTER TABLE d.`../odd name` DROP COLUMN gone",
                "ALTER TABLE d.`../odd name` ADD COLUMN v String DEFAULT 'added'",
                "SYSTEM STOP MERGES",
                "ALTER TABLE d.`../odd name` DELETE WHERE k = 6",
                "CREATE TABLE d.spread AS d.a ENGINE = Distributed(one, d, a)");
        String statements = "SELECT create_table_query FROM system.tables WHERE database = 'd' ORDER BY name";
        List<String> before = rows(statements);

        assertThat(rows("BACKUP DATABASE d TO File('full')"))
                .singleElement()
                .asString()
                .endsWith("BACKUP_CREATED");
        run("DROP DATABASE d", "RESTORE DATABASE d FROM File('full')", "RESTORE DATABASE d AS e FROM File('full')");
        reopen();

        assertThat(rows(statements)).isEqualTo(before);
        assertThat(contents("d.a")).isEqualTo(ALL);
        assertThat(contents("e.`../odd name`")).containsExactly("1 5 added");
        assertThat(rows("SELECT engine_full FROM system.tables WHERE database = 'e' AND name = 'spread'"))
                .containsExactly("Distributed('one', 'e', 'a')");
    }

    @Test
    void viewsComeAlongAndFollowARenamedDatabase() {
        run(
                "CREATE TABLE d.sums (p UInt8, n UInt64) ENGINE = SummingMergeTree ORDER BY p",
                "CREATE MATERIALIZED VIEW d.feeds TO d.sums AS SELECT p, count() AS n FROM d.a GROUP BY p",
                "USE d",
                "CREATE MATERIALIZED VIEW owns ENGINE = MergeTree ORDER BY k POPULATE AS SELECT k FROM a",
                "CREATE VIEW later AS SELECT * FROM a",
                "CREATE VIEW earlier AS SELECT k FROM later",
                "USE default",
                "ALTER TABLE d.a ADD COLUMN extra UInt8",
                "INSERT INTO d.a (p, k) VALUES (1, 3)",
                "BACKUP DATABASE d TO File('full')");

        run("RESTORE DATABASE d AS e FROM File('full')", "INSERT INTO e.a (p, k) VALUES (1, 4)");

        assertThat(rows("SELECT k FROM e.earlier ORDER BY k")).containsExactly("1", "2", "3", "4");
        assertThat(rows("SELECT k FROM e.owns ORDER BY k")).containsExactly("1", "2", "3", "4");
        assertThat(rows("SELECT (SELECT sum(n) FROM d.sums), (SELECT sum(n) FROM e.sums), count() FROM d.owns"))
                .containsExactly("1 2 3");
    }

    @Test
    void aRestoreThatFailsDropsWhatItCreated() {
        create("outside");
        run(
                "CREATE VIEW d.orphan AS SELECT k FROM default.outside",
                "BACKUP DATABASE d TO File('full')",
                "DROP TABLE outside");

        assertRefused("RESTORE DATABASE d AS e FROM File('full')", ErrorCode.UNKNOWN_TABLE, "Cannot restore d.orphan");

        assertThat(rows("SHOW DATABASES")).doesNotContain("e");
    }

    @Test
    void nothingIsOverwrittenOrDoubled() {
        run(
                "BACKUP TABLE d.a TO File('one')",
                "INSERT INTO d.a VALUES (3, 3, 'z')",
                "CREATE TABLE other (k UInt8) ORDER BY k");

        assertRefused("BACKUP TABLE d.a TO File('one')", ErrorCode.BACKUP_ALREADY_EXISTS, "one");
        assertRefused("RESTORE TABLE d.a FROM File('one')", ErrorCode.CANNOT_RESTORE_TABLE, "already has rows");
        assertRefused(
                "RESTORE TABLE d.a AS other FROM File('one')", ErrorCode.CANNOT_RESTORE_TABLE, "another definition");
        assertRefused("RESTORE TABLE d.b FROM File('one')", ErrorCode.BACKUP_ENTRY_NOT_FOUND, "d.b");
        run("TRUNCATE TABLE d.a", "RESTORE TABLE d.a FROM File('one')");

        assertThat(contents("d.a")).isEqualTo(ALL);
    }

    @Test
    void damageToAnyFileIsRefusedByNameAndRestoresNothing() throws IOException {
        create("d.b");
        run("INSERT INTO d.b VALUES (1, 1, 'x')", "BACKUP DATABASE d TO File('full')");
        List<Path> files = filesUnder(directory.resolve("backups/full"));
        String restore = "RESTORE DATABASE d AS e FROM File('full')";

        assertThat(files).hasSize(7);
        for (Path file : files) {
            flipLastByte(file);
            assertRefused(restore, ErrorCode.BACKUP_DAMAGED, file.toString());
            flipLastByte(file);
            Path away = Files.move(file, directory.resolve("away"));
            assertRefused(
                    restore,
                    file.endsWith("manifest") ? ErrorCode.BACKUP_NOT_FOUND : ErrorCode.BACKUP_DAMAGED,
                    file.toString());
            Files.move(away, file);
        }
        assertThat(rows("SHOW DATABASES")).doesNotContain("e");
    }

    @Test
    void aDamagedTableFailsItsBackupButSpoilsNoEarlierOne() throws IOException {
        run("BACKUP TABLE d.a TO File('good')");
        Path file = partFile("a", "2_2_2_0");
        flipLastByte(file);

        assertRefused("BACKUP TABLE d.a TO File('bad')", ErrorCode.CHECKSUM_DOESNT_MATCH, file.toString());
        assertThat(directory.resolve("backups/bad")).isEmptyDirectory();
        run("RESTORE TABLE d.a AS b FROM File('good')");
        assertThat(contents("b")).isEqualTo(ALL);
    }

    @Test
    void aTableThatCannotBeOpenedIsNotLeftOutSilently() throws IOException {
        Files.delete(detached("a").resolveSibling("journal"));
        reopen();

        assertRefused("BACKUP DATABASE d TO File('short')", ErrorCode.FILE_DOESNT_EXIST, "journal");
    }

    @Test
    void aBackupIsASnapshotWhileRowsAreInsertedAndMoved() {
        create("d.b");
        run("TRUNCATE TABLE d.a");
        CompletableFuture<Void> writer =
                CompletableFuture.runAsync(() -> IntStream.range(0, 30).forEach(k -> {
                    db.execute("INSERT INTO d.a VALUES (1, ?, ''), (2, ?, '')", k, k);
                    run("ALTER TABLE d.a MOVE PARTITION 1 TO TABLE d.b");
                }));
        for (int i = 0; i < 8; i++) {
            run("BACKUP DATABASE d TO File('%d')".formatted(i), "RESTORE DATABASE d AS e FROM File('%d')".formatted(i));
            List<String> found = rows(
                    "SELECT k, count() FROM (SELECT k FROM e.a UNION ALL SELECT k FROM e.b) GROUP BY k ORDER BY k");
            assertThat(found)
                    .isEqualTo(IntStream.range(0, found.size())
                            .mapToObj(k -> k + " 2")
                            .toList());
            run("DROP DATABASE e");
        }
        writer.join();
    }

    @Test
    void onlyTheApplicationMayLeaveTheFolderOfBackups() throws Exception {
        Path outside = directory.resolve("outside");
        db.execute("BACKUP TABLE d.a TO File(" + Quoting.string(outside.toString()) + ")");

        assertThat(post("RESTORE TABLE d.a AS b FROM File(" + Quoting.string(outside.toString()) + ")"))
                .contains("PATH_ACCESS_DENIED");
        assertThat(post("BACKUP TABLE d.a TO File('x/../../backups2')")).contains("PATH_ACCESS_DENIED");
        assertThat(post("BACKUP TABLE d.a TO File('daily/1')")).contains("BACKUP_CREATED");
        assertThat(directory.resolve("backups/daily/1/manifest")).exists();
        assertThat(directory.resolve("backups2")).doesNotExist();
    }

    @Test
    void theFolderOfBackupsCanBeConfigured(@TempDir Path elsewhere) throws IOException {
        Path file = Files.writeString(elsewhere.resolve("config.yaml"), "backups: {allowed_path: saved}");

        try (Pando configured = Pando.open(Configuration.load(file))) {
            configured.execute("BACKUP DATABASE default TO File('one')");
        }

        assertThat(elsewhere.resolve("data/saved/one/manifest")).exists();
    }

    private String post(String sql) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://" + db.address().orElseThrow() + "/"))
                .POST(HttpRequest.BodyPublishers.ofString(sql))
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body();
    }
}
