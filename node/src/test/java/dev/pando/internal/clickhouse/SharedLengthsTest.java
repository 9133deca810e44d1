package dev.pando.internal.clickhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.Pando;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedLengthsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        t Tuple(a UInt8), `t.a` UInt8                    | tuple(1), 2          | needs the stream t%2Ea
        n Array(UInt8), `n.a` Array(UInt8)               | [1], [2, 3]          | differ in length
        `n.a` Map(UInt8, UInt8), `n.b` Map(UInt8, UInt8) | {1: 1}, {2: 2, 3: 3} | differ in length
        """)
    void valuesThatWouldBeReadBackWrongAreRefused(String columns, String row, String error, @TempDir Path directory) {
        try (Pando db = Pando.open(directory)) {
            db.execute("CREATE TABLE t (" + columns + ") ORDER BY tuple() SETTINGS part_layout = 'clickhouse'");
            assertThatThrownBy(() -> db.execute("INSERT INTO t VALUES (" + row + ")"))
                    .hasMessageContaining(error);
            assertThat(db.query("SELECT * FROM t").toList()).isEmpty();
        }
    }

    @Test
    void anUpdateCannotMakeTheArraysOfANestedDiffer(@TempDir Path directory) {
        try (Pando db = Pando.open(directory)) {
            db.execute(
                    "CREATE TABLE t (n Nested(a UInt8, b UInt8)) ORDER BY tuple() SETTINGS part_layout = 'clickhouse'");
            db.execute("INSERT INTO t VALUES ([1], [2])");
            assertThatThrownBy(
                            () -> db.execute("ALTER TABLE t UPDATE `n.b` = [7, 8] WHERE 1 SETTINGS mutations_sync = 1"))
                    .hasMessageContaining("differ in length");
            db.execute("KILL MUTATION WHERE table = 't'");
            assertThat(db.query("SELECT * FROM t").toList()).hasToString("[[[1], [2]]]");
        }
    }
}
