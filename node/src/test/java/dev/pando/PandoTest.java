package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.Part;
import dev.pando.core.table.Table;
import dev.pando.core.type.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PandoTest extends OpenNode {
    @Test
    void createsInsertsAndQueries() {
        db.execute("CREATE TABLE hits (at DateTime, counter UInt32) ENGINE = MergeTree ORDER BY (counter, at)");
        db.execute("INSERT INTO hits VALUES (?, ?)", Instant.now(), 7);
        try (Rows rows = db.query("SELECT counter, count() FROM hits GROUP BY counter")) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getLong("counter")).isEqualTo(7);
            assertThat(rows.getLong(1)).isEqualTo(1);
            assertRefused(() -> rows.get("counter", UUID.class), ErrorCode.TYPE_MISMATCH, "counter");
            assertRefused(() -> rows.get("other"), ErrorCode.NOT_FOUND_COLUMN_IN_BLOCK, "other");
            assertThat(rows.next()).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "select", "a`b'c\"d\\", "../x/y", "таблица 中", "a.b", "1", "?", "null", "a\nb"})
    void anyNameWorksWithoutSqlAndAfterReopening(String name) {
        Table table = db.createTable(
                name,
                TableSchema.mergeTree()
                        .column(name, Types.UINT32)
                        .column("at", Types.DATE)
                        .partitionBy("toYYYYMM(at)")
                        .orderBy(name)
                        .setting("index_granularity", 2));
        table.write(Block.builder(table.columns())
                .addRow(1, LocalDate.of(2024, 1, 5))
                .addRow(2, LocalDate.of(2024, 2, 5))
                .build());
        List<Part> parts = table.parts();
        assertThat(parts).extracting(Part::partitionId).containsExactly("202401", "202402");
        String definition = rows("SELECT create_table_query FROM system.tables WHERE database = 'default'")
                .get(0);

        reopen();
        assertThat(db.table(name).parts())
                .extracting(Part::checksum)
                .isEqualTo(parts.stream().map(Part::checksum).toList());
        try (BlockStream scan = db.table(name).scan(List.of(name))) {
            Column values = scan.readAll().column(0);
            assertThat(IntStream.range(0, values.size()).mapToObj(values::get)).containsExactlyInAnyOrder(1L, 2L);
        }
        db.execute("DROP TABLE " + Quoting.backquoted(name));
        db.execute(definition);
        assertThat(rows("SELECT create_table_query FROM system.tables WHERE database = 'default'"))
                .containsExactly(definition);
    }

    @Test
    void aBlockOfOtherTypesIsRefused() {
        Table table = db.createTable(
                "t", TableSchema.mergeTree().column("a", Types.UINT8).orderBy());
        assertRefused(() -> table.write(Block.of(Column.of(Types.STRING, "x"))), ErrorCode.TYPE_MISMATCH, "UInt8");
        assertThat(table.parts()).isEmpty();
    }

    @Test
    void aSyntaxErrorGivesItsPosition() {
        assertRefused("SELECT 1,\n  2 + )", ErrorCode.SYNTAX_ERROR, "line 2, column 7");
    }

    @Test
    void aDirectoryInUseIsRefusedUntilItIsClosed() {
        assertRefused(() -> Pando.open(directory), ErrorCode.CANNOT_OPEN_FILE, "is in use");
        reopen();
        assertThat(rows("SELECT 1")).containsExactly("1");
    }

    @Test
    void nothingWorksAfterClose() {
        Table table = db.createTable(
                "t", TableSchema.mergeTree().column("a", Types.UINT8).orderBy("a"));
        db.close();
        assertRefused("SELECT 1", ErrorCode.ABORTED, "closed");
        assertRefused(() -> db.table("t"), ErrorCode.ABORTED, "closed");
        assertRefused(() -> table.write(Block.of(Column.of(Types.UINT8, 1))), ErrorCode.TABLE_IS_DROPPED, "default.t");
        assertRefused(() -> table.scan(List.of("a")), ErrorCode.TABLE_IS_DROPPED, "default.t");
    }

    @Test
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aQueryThatOutlivesItsNodeFailsAndDoesNotEndEarly() {
        db.execute("CREATE TABLE t ORDER BY number AS SELECT number FROM numbers(2000000)");
        try (Rows rows = db.query("SELECT number FROM t")) {
            assertThat(rows.next()).isTrue();
            db.close();
            assertRefused(rows::skipRest, ErrorCode.ABORTED, "closed");
        }
    }

    @Test
    void aFailedQueryRepeatsNoRows() {
        try (Rows rows = db.query("SELECT intDiv(1, number - 200000) FROM numbers(300000) SETTINGS max_threads = 1")) {
            assertRefused(
                    () -> {
                        while (rows.next()) {
                            rows.get(0);
                        }
                    },
                    ErrorCode.ILLEGAL_DIVISION,
                    "zero");
            assertThat(rows.next()).isFalse();
        }
    }

    @Test
    void threadsShareANode() throws Exception {
        List<Callable<Boolean>> writers = IntStream.range(0, 4)
                .<Callable<Boolean>>mapToObj(writer -> () -> {
                    for (int i = 0; i < 10; i++) {
                        db.execute("CREATE TABLE IF NOT EXISTS t (a UInt32) ORDER BY a");
                        db.execute("INSERT INTO t VALUES (?)", writer * 10 + i);
                        db.execute("CREATE OR REPLACE TABLE scratch (a UInt8) ORDER BY a");
                        db.execute("SELECT * FROM system.tables");
                    }
                    return true;
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(writers.size());
        try {
            for (Future<Boolean> done : threads.invokeAll(writers)) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(rows("SELECT count(), sum(a) FROM t")).containsExactly("40 780");
    }
}
