package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PartitionCommandsTest extends PartFixtures {
    private static final List<String> ALL = List.of("1 1 x", "1 2 y", "2 3 z");

    @BeforeEach
    void fill() {
        create("a");
        run("INSERT INTO a VALUES (1, 1, 'x'), (1, 2, 'y'), (2, 3, 'z')");
    }

    @Test
    void aDetachedPartFollowsItsColumnsThroughLaterAlters() {
        run(
                "ALTER TABLE a DETACH PARTITION ALL",
                "ALTER TABLE a RENAME COLUMN v TO old",
                "ALTER TABLE a ADD COLUMN v String DEFAULT 'new'");
        reopen();
        run("ALTER TABLE a ATTACH PARTITION 1");
        // Enough for the table to forget the definition that the other part has.
        run("ALTER TABLE a DETACH PARTITION 1");
        IntStream.range(0, 130).forEach(i -> run("ALTER TABLE a MODIFY COMMENT '" + i + "'"));
        run("ALTER TABLE a ATTACH PARTITION ALL");

        assertThat(rows("SELECT k, old, v FROM a ORDER BY k")).containsExactly("1 x new", "2 y new", "3 z new");
        assertThat(detached("a")).isEmptyDirectory();
    }

    @Test
    void filesAreSharedOnlyWhereTheIdsOfColumnsAgree() throws IOException {
        create("same");
        run(
                "CREATE TABLE swapped (v String, k UInt32, p UInt8) " + LAYOUT,
                "ALTER TABLE same ATTACH PARTITION ALL FROM a",
                "ALTER TABLE swapped ATTACH PARTITION ALL FROM a");

        assertThat(Files.isSameFile(partFile("a", "1_1_1_0"), partFile("same", "1_1_1_0")))
                .isTrue();
        assertThat(Files.isSameFile(partFile("a", "1_1_1_0"), partFile("swapped", "1_1_1_0")))
                .isFalse();
        run("DROP TABLE a");
        assertThat(contents("same")).isEqualTo(ALL);
        assertThat(contents("swapped")).isEqualTo(ALL);
    }

    @Test
    void rewrittenRowsAreNotCombinedAndKeepTheirOrder() {
        run(
                "CREATE TABLE latest (v String, k UInt32, p UInt8) ENGINE = ReplacingMergeTree PARTITION BY p ORDER BY k",
                "SYSTEM STOP MERGES",
                "INSERT INTO a VALUES (1, 1, 'b'), (1, 1, 'a')",
                "ALTER TABLE latest ATTACH PARTITION 1 FROM a");

        assertThat(contents("latest")).containsExactly("1 1 a", "1 1 b", "1 1 x", "1 2 y");
        assertThat(contents("latest FINAL")).containsExactly("1 1 a", "1 2 y");
    }

    @Test
    void aDetachedPartWhoseValuesNoLongerConvertIsRefusedAndKept() {
        run("ALTER TABLE a DETACH PARTITION ALL", "ALTER TABLE a MODIFY COLUMN v UInt32");

        assertThatThrownBy(() -> run("ALTER TABLE a ATTACH PARTITION ALL")).hasMessageContaining("CANNOT_PARSE");

        assertThat(rows("SELECT name FROM system.detached_parts")).containsExactly("1_1_1_0", "2_2_2_0");
    }

    @Test
    void aDroppedColumnDoesNotComeBackInAnotherTable() {
        create("b");
        run(
                "ALTER TABLE a DROP COLUMN v",
                "ALTER TABLE a ADD COLUMN v String DEFAULT 'd'",
                "ALTER TABLE a MOVE PARTITION 1 TO TABLE b");

        assertThat(contents("b")).containsExactly("1 1 d", "1 2 d");
        assertThat(contents("a")).containsExactly("2 3 d");
    }

    @Test
    void aDetachedPartCanBeGivenToAnotherTable() throws IOException {
        run(
                "CREATE TABLE b (v String, k UInt32, p UInt8) " + LAYOUT,
                "CREATE TABLE c (p UInt8, k UInt32) " + LAYOUT,
                "ALTER TABLE a DETACH PARTITION 1");
        Files.move(detached("a"), detached("c"));
        assertRefused("ALTER TABLE c ATTACH PARTITION 1", ErrorCode.INCOMPATIBLE_COLUMNS, "v String");

        Files.move(detached("c"), detached("b"));
        run("ALTER TABLE b ATTACH PART '1_1_1_0'");

        assertThat(contents("b")).containsExactly("1 1 x", "1 2 y");
    }

    @Test
    void mutationsThatAreDueGoWithTheParts() {
        Stream.of("copied", "moved").forEach(this::create);
        run(
                "SYSTEM STOP MERGES a",
                "ALTER TABLE a DELETE WHERE k != 2",
                "ALTER TABLE a UPDATE v = 'u' WHERE 1",
                "ALTER TABLE copied REPLACE PARTITION ALL FROM a",
                "ALTER TABLE a DETACH PARTITION ALL",
                "ALTER TABLE a ATTACH PARTITION ALL",
                "ALTER TABLE a UPDATE v = concat(v, 'm') WHERE 1",
                "ALTER TABLE a MOVE PARTITION ALL TO TABLE moved");

        assertThat(contents("copied")).containsExactly("1 2 u");
        assertThat(contents("moved")).containsExactly("1 2 um");
        assertThat(contents("a")).isEmpty();
    }

    @Test
    void aMutationThatFailsKeepsThePartsWhereTheyAre() {
        run("SYSTEM STOP MERGES a", "ALTER TABLE a DELETE WHERE intDiv(1, k - 3) = 5");

        assertRefused("ALTER TABLE a DETACH PARTITION ALL", ErrorCode.ILLEGAL_DIVISION, "is due on part 2_2_2_0");

        assertThat(contents("a")).isEqualTo(ALL);
        assertThat(detached("a")).isEmptyDirectory();
    }

    @Test
    void aDamagedPartIsFoundDetachedWithItsBytesAndAttachedOnlyOnceRepaired() throws IOException {
        run("SYSTEM STOP MERGES a", "ALTER TABLE a DELETE WHERE v = 'x'");
        Path original = partFile("a", "1_1_1_0");
        flipLastByte(original);
        byte[] damaged = Files.readAllBytes(original);

        assertThat(rows("CHECK TABLE a"))
                .hasSize(2)
                .first()
                .asString()
                .startsWith("1_1_1_0 0 ")
                .contains(original.toString());
        assertThat(rows("CHECK TABLE a PARTITION 2")).containsExactly("2_2_2_0 1 ");
        assertThat(rows("CHECK TABLE a PART '1_1_1_0' SETTINGS check_query_single_value_result = 1"))
                .containsExactly("0");
        run("ALTER TABLE a DETACH PART '1_1_1_0'");
        Path kept = detached("a").resolve("1_1_1_0/files/part.pando");
        assertThat(kept).hasBinaryContent(damaged);
        assertRefused("ALTER TABLE a ATTACH PARTITION 1", ErrorCode.CHECKSUM_DOESNT_MATCH, kept.toString());

        flipLastByte(kept);
        run("ALTER TABLE a ATTACH PARTITION 1");
        assertThat(contents("a")).containsExactly("1 2 y", "2 3 z");
    }

    @Test
    void aPartWhoseFilesAreGoneReplacesNothingAndCanBeDropped() throws IOException {
        Files.delete(partFile("a", "1_1_1_0"));
        reopen();
        create("b");

        assertRefused("ALTER TABLE b REPLACE PARTITION 1 FROM a", ErrorCode.FILE_DOESNT_EXIST, "part.pando");
        run("ALTER TABLE a DROP PART '1_1_1_0'");

        assertThat(contents("a")).containsExactly("2 3 z");
    }

    @Test
    void mistakesChangeNothing() {
        create("b");
        assertRefused("ALTER TABLE a REPLACE PARTITION 1 FROM b", ErrorCode.BAD_ARGUMENTS, "no rows");
        assertRefused("ALTER TABLE a ATTACH PART '../parts'", ErrorCode.BAD_DATA_PART_NAME, "not the name of a part");
        assertRefused("ALTER TABLE a ATTACH PART '1_1_1_0'", ErrorCode.BAD_DATA_PART_NAME, "no detached part");
        assertRefused("ALTER TABLE a DETACH PART '1_1_9_0'", ErrorCode.NO_SUCH_DATA_PART, "1_1_9_0");
        assertRefused(
                "ALTER TABLE a DROP PARTITION 1, MOVE PARTITION 2 TO TABLE nowhere",
                ErrorCode.UNKNOWN_TABLE,
                "nowhere");
        run("ALTER TABLE a MOVE PARTITION 1 TO TABLE a");

        assertThat(contents("a")).isEqualTo(ALL);
    }

    @Test
    void noRowIsLostOrDoubledByConcurrentInsertsMergesAndMutations() {
        create("b");
        run("TRUNCATE TABLE a");
        int inserts = 60;
        CompletableFuture<Void> writer =
                CompletableFuture.runAsync(() -> IntStream.range(0, inserts).forEach(k -> {
                    db.execute("INSERT INTO a VALUES (1, ?, 'v')", k);
                    if (k % 10 == 0) {
                        run("ALTER TABLE a UPDATE v = 'u' WHERE 1");
                    }
                }));
        for (int round = 0; round < 8; round++) {
            run(
                    "ALTER TABLE a DETACH PARTITION 1",
                    "ALTER TABLE a ATTACH PARTITION 1",
                    "ALTER TABLE a MOVE PARTITION 1 TO TABLE b",
                    "ALTER TABLE b MOVE PARTITION 1 TO TABLE a");
        }
        writer.join();

        assertThat(rows("SELECT count(), uniqExact(k) FROM a")).containsExactly(inserts + " " + inserts);
        assertThat(contents("b")).isEmpty();
    }

    @Test
    void systemTablesDescribePartsAndWhatHappenedToThem() {
        run(
                "CREATE TABLE t (d Date, n UInt32) ENGINE = MergeTree PARTITION BY toYYYYMM(d) ORDER BY n SETTINGS index_granularity = 2",
                "INSERT INTO t VALUES ('2024-01-05', 1), ('2024-01-09', 2)",
                "INSERT INTO t VALUES ('2024-01-07', 3)",
                "OPTIMIZE TABLE t FINAL");
        assertThat(rows(
                        "SELECT part_type, marks, min_date, max_date, data_uncompressed_bytes, data_compressed_bytes BETWEEN 1 AND bytes_on_disk"
                                + " FROM system.parts WHERE table = 't'"))
                .containsExactly("Compact 3 2024-01-05 2024-01-09 18 1");

        run(
                "ALTER TABLE t DELETE WHERE n = 1 SETTINGS mutations_sync = 1",
                "OPTIMIZE TABLE t",
                "TRUNCATE TABLE t",
                "SYSTEM FLUSH LOGS");

        assertThat(rows("SELECT event_type, part_name, rows, merged_from FROM system.part_log WHERE table = 't'"))
                .containsExactly(
                        "NewPart 202401_1_1_0 2 []",
                        "NewPart 202401_2_2_0 1 []",
                        "MergeParts 202401_1_2_1 3 [202401_1_1_0, 202401_2_2_0]",
                        "MutatePart 202401_1_2_1_3 2 [202401_1_2_1]",
                        "RemovePart 202401_1_2_1_3 2 []");
    }
}
