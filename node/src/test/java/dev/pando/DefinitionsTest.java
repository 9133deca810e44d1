package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DefinitionsTest extends OpenNode {
    @BeforeEach
    void createTables() {
        db.execute("CREATE TABLE a ORDER BY x AS SELECT 1 AS x");
        db.execute("CREATE TABLE b ORDER BY x AS SELECT 2 AS x");
    }

    @Test
    void showsTheStatementAsClickHouseDoes() {
        assertThat(rows("SHOW CREATE TABLE a"))
                .containsExactly(
                        "CREATE TABLE default.a\n(\n    `x` UInt8\n)\nENGINE = MergeTree\nORDER BY x\nSETTINGS index_granularity = 8192");
    }

    @Test
    void renamesAndExchangesLast() {
        db.execute("CREATE DATABASE other");
        db.execute("EXCHANGE TABLES a AND b");
        db.execute("RENAME TABLE a TO other.c, b TO a");
        reopen();
        assertThat(rows("SELECT x FROM a")).containsExactly("1");
        assertThat(rows("SELECT x FROM other.c")).containsExactly("2");
        assertThat(rows("SHOW TABLES")).containsExactly("a");
    }

    @Test
    void aDetachedTableKeepsItsNameAndRows() {
        db.execute("DETACH TABLE a");
        reopen();
        assertRefused("SELECT * FROM a", ErrorCode.UNKNOWN_TABLE, "detached");
        assertRefused("RENAME TABLE b TO a", ErrorCode.TABLE_ALREADY_EXISTS, "detached");
        db.execute("ATTACH TABLE a");
        assertThat(rows("SELECT x FROM a")).containsExactly("1");
    }

    @Test
    void aReplacementMayReadTheTableThatItReplaces() {
        Table old = db.table("a");
        db.execute("CREATE OR REPLACE TABLE a ORDER BY y AS SELECT x + 10 AS y FROM a");
        assertRefused(() -> old.scan(List.of("x")), ErrorCode.TABLE_IS_DROPPED, "default.a");
        reopen();
        assertThat(rows("SELECT y FROM a")).containsExactly("11");
    }

    @Test
    void aRefusedStatementChangesNothing() {
        db.execute("ALTER TABLE b ADD COLUMN n UInt8, ADD COLUMN l Array(UInt16) DEFAULT arrayMap(e -> e + n, [1])");
        List<String> before = rows("SELECT create_table_query FROM system.tables WHERE database != 'system'");
        assertRefused("DROP TABLE a, missing", ErrorCode.UNKNOWN_TABLE, "missing");
        assertRefused("RENAME TABLE a TO c, b TO c", ErrorCode.TABLE_ALREADY_EXISTS, "default.c");
        assertRefused(
                "CREATE OR REPLACE TABLE a ORDER BY y AS SELECT intDiv(1, x - 1) AS y FROM a",
                ErrorCode.ILLEGAL_DIVISION,
                "zero");
        assertRefused("CREATE TABLE c (y String) AS a", ErrorCode.SYNTAX_ERROR, "not both");
        assertRefused(
                "CREATE TABLE c (y UInt8 DEFAULT 'x') ORDER BY y", ErrorCode.CANNOT_PARSE_TEXT, "DEFAULT of column y");
        assertRefused(
                "CREATE TABLE c AS a ENGINE = Distributed(main, default, a) ORDER BY x",
                ErrorCode.BAD_ARGUMENTS,
                "ORDER BY");
        assertRefused("ALTER TABLE a ADD COLUMN z UInt8 AFTER z", ErrorCode.NO_SUCH_COLUMN_IN_TABLE, "no column z");
        assertRefused("ALTER TABLE b RENAME COLUMN n TO e", ErrorCode.BAD_ARGUMENTS, "parameter");
        for (String sql : List.of(
                "DETACH TABLE system.parts", "RENAME TABLE system.parts TO c", "EXCHANGE TABLES a AND system.parts")) {
            assertRefused(sql, ErrorCode.READONLY, "system database");
        }
        assertThat(rows("SELECT create_table_query FROM system.tables WHERE database != 'system'"))
                .isEqualTo(before);
        assertThat(rows("SELECT x FROM a")).containsExactly("1");
        assertThat(directory.resolve("tables").toFile().list()).hasSize(2);
    }

    @Test
    void anOpenQueryKeepsTheFilesOfADroppedTable() {
        db.execute("CREATE TABLE big ORDER BY number AS SELECT number FROM numbers(1000000)");
        Path files = directoryOf("big");
        long sum = 0;
        try (Rows rows = db.query("SELECT number FROM big")) {
            db.execute("DROP TABLE big");
            assertThat(files).exists();
            while (rows.next()) {
                sum += rows.getLong(0);
            }
        }
        assertThat(sum).isEqualTo(499_999_500_000L);
        db.close();
        assertThat(files).doesNotExist();
    }

    @Test
    void aDamagedTableSpoilsNoOtherAndCanBeDropped() throws IOException {
        Path files = directoryOf("a");
        db.close();
        try (Stream<Path> all = Files.walk(files)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                Files.writeString(file, "damaged ".repeat(20));
            }
        }
        open();
        assertThat(rows("SELECT x FROM b")).containsExactly("2");
        assertThat(rows("SELECT table FROM system.parts")).containsExactly("b");
        assertThatThrownBy(() -> db.execute("SELECT * FROM a")).hasMessageContaining("default.a could not be opened");
        db.execute("DETACH TABLE a");
        assertThatThrownBy(() -> db.execute("ATTACH TABLE a")).hasMessageContaining("default.a could not be opened");
        db.execute("DROP TABLE a");
        assertThat(files).doesNotExist();
    }

    private Path directoryOf(String table) {
        return Path.of(rows("SELECT data_paths[1] FROM system.tables WHERE name = ?", table)
                .get(0));
    }

    @Test
    void systemTablesAreListedWithTheirColumns() {
        assertThat(rows("SHOW TABLES FROM system")).contains("parts", "tables");
        assertThat(rows("SELECT name, type FROM system.columns WHERE database = 'system' AND table = 'macros'"))
                .containsExactly("macro String", "substitution String");
        assertThat(rows("SELECT engine, total_rows FROM system.tables WHERE database = 'system' AND name = 'parts'"))
                .containsExactly("System null");
    }
}
