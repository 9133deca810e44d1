package dev.pando;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InsertTest extends OpenNode {
    @Test
    void aBadRowInALaterBlockInsertsNothingAndLeavesNoFiles() throws IOException {
        db.execute("CREATE TABLE t (id UInt32, n UInt8) ORDER BY id");
        List<Path> before = files();
        assertRefused(
                () -> db.load(
                        "INSERT INTO t SETTINGS max_insert_block_size = 10000 FORMAT CSV",
                        text("1,2\n".repeat(50_000) + "3,256\n")),
                ErrorCode.CANNOT_PARSE_TEXT,
                "Line 50001, column 2 (n UInt8)");
        assertRefused(
                "INSERT INTO t SETTINGS max_insert_block_size = 30000 SELECT number, intDiv(1, number - 200000) FROM numbers(300000)",
                ErrorCode.ILLEGAL_DIVISION,
                "zero");
        assertThat(files()).isEqualTo(before);
        reopen();
        assertThat(rows("SELECT count() FROM t")).containsExactly("0");
    }

    @Test
    void aLongInsertKeepsEveryBlock() {
        db.execute("CREATE TABLE t (id UInt32, n UInt32 DEFAULT id + 1) ORDER BY id");
        db.load("INSERT INTO t SETTINGS max_insert_block_size = 7001 FORMAT CSV", text("1,\n1,5\n".repeat(20_000)));
        assertThat(rows("SELECT count(), sum(n) FROM t")).containsExactly("40000 140000");
    }

    @Test
    void defaultsFillWhatIsLeftOut() {
        db.execute(
                "CREATE TABLE t (a UInt8, c UInt16 DEFAULT b * 2, b UInt8 DEFAULT a + 1, m MATERIALIZED c + 1, l ALIAS m + 1) ORDER BY a");
        db.execute("INSERT INTO t (a) VALUES (1)");
        db.execute("INSERT INTO t VALUES (2, DEFAULT, 10), (3, 7, NULL)");
        db.execute("INSERT INTO t (a, b) SELECT 4, NULL");
        assertThat(rows("SELECT a, b, c, m, l FROM t ORDER BY a"))
                .containsExactly("1 2 4 5 6", "2 10 20 21 22", "3 4 7 8 9", "4 5 10 11 12");
        assertRefused("INSERT INTO t (m) VALUES (1)", ErrorCode.ILLEGAL_COLUMN, "MATERIALIZED");
        assertRefused("INSERT INTO t (a, a) VALUES (1, 1)", ErrorCode.DUPLICATE_COLUMN, "twice");
    }

    @Test
    void aLiteralNeverWrapsAroundAtAnyDepth() {
        db.execute(
                "CREATE TABLE t (a UInt8, p Tuple(UInt8, String), m Map(String, UInt8), l Array(Nullable(UInt8)), d Array(Tuple(String, UInt8))) ORDER BY a");
        for (String rest : List.of(
                "(a) VALUES (300)",
                "(p) VALUES ((300, 'x'))",
                "(m) VALUES ({'a': 300})",
                "(l) VALUES ([NULL, 300])",
                "(d) VALUES ([('a', 1), ('b', 300)])")) {
            assertRefused("INSERT INTO t " + rest, ErrorCode.CANNOT_CONVERT_TYPE, "300");
        }
        assertRefused("INSERT INTO t (a) VALUES (1e-99999999999)", ErrorCode.CANNOT_PARSE_TEXT, "column 1");
        db.execute("INSERT INTO t VALUES (0x10, (1 + 1, 'x'), map('a', 255), [NULL, 0x10], [tuple('a', 1)])");
        assertThat(rows("SELECT * FROM t")).containsExactly("16 [2, x] {a=255} [null, 16] [[a, 1]]");
    }

    private static InputStream text(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @Test
    void aRetryIsKnownByWhatWasGivenWhateverTheDefaultsAndAlters() {
        db.execute(
                "CREATE TABLE t (k UInt32, r UInt64 DEFAULT rand64()) ORDER BY k SETTINGS non_replicated_deduplication_window = 100");
        String insert = "INSERT INTO t (k) VALUES (1)";
        assertThat(db.execute(insert).writtenRows()).isOne();
        assertThat(db.execute(insert).deduplicatedRows()).isOne();
        for (String change : List.of("ADD COLUMN z UInt32 DEFAULT 3 FIRST", "DROP COLUMN r")) {
            db.execute("ALTER TABLE t " + change);
            assertThat(db.execute(insert).deduplicatedRows()).as(change).isOne();
            assertThat(db.load("INSERT INTO t FORMAT CSVWithNames", text("k\n1\n"))
                            .deduplicatedRows())
                    .as(change)
                    .isOne();
        }

        db.execute("INSERT INTO t (z) VALUES (1)");
        db.execute("INSERT INTO t (k, z) VALUES (2, 0), (2, 5)");
        db.execute("INSERT INTO t (k, z) VALUES (2, DEFAULT), (2, 5)");
        assertThat(rows("SELECT k, z FROM t ORDER BY k, z")).containsExactly("0 1", "1 3", "2 0", "2 3", "2 5", "2 5");
    }
}
