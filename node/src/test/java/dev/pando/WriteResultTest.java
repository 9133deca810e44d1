package dev.pando;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.Block;
import dev.pando.core.table.Table;
import dev.pando.core.table.WriteResult;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WriteResultTest extends OpenNode {
    @Override
    Configuration.Builder configure(Configuration.Builder builder) {
        return builder.embeddedZooKeeper(0);
    }

    @BeforeEach
    void createTable() {
        db.execute("CREATE TABLE t (k UInt32) ENGINE = ReplicatedMergeTree('/t', 'r1') ORDER BY k");
    }

    @Test
    void everyWayToWriteTellsARepeat() {
        Table table = db.table("t");
        Block block = Block.builder(table.columns()).addRow(5).build();

        assertThat(db.execute("INSERT INTO t VALUES (?), (?)", 1, 2)).isEqualTo(new WriteResult(2, 0));
        assertThat(db.execute("INSERT INTO t VALUES (1), (2)")).isEqualTo(new WriteResult(0, 2));
        assertThat(table.write(block)).isEqualTo(new WriteResult(1, 0));
        assertThat(table.write(block)).isEqualTo(new WriteResult(0, 1));
        assertThat(db.load(
                        "INSERT INTO t SETTINGS max_insert_block_size = 2 FORMAT CSV",
                        new ByteArrayInputStream("1\n2\n3\n".getBytes(UTF_8))))
                .isEqualTo(new WriteResult(1, 2));
        assertThat(rows("SELECT k FROM t ORDER BY k")).containsExactly("1", "2", "3", "5");
    }

    @Test
    void rowsOfQueriesCountAndThoseOfViewsDoNot() {
        db.execute("CREATE MATERIALIZED VIEW v ENGINE = MergeTree ORDER BY k AS SELECT k FROM t");

        assertThat(db.execute("INSERT INTO t SELECT number FROM numbers(7)")).isEqualTo(new WriteResult(7, 0));
        assertThat(db.execute("CREATE TABLE u ORDER BY k AS SELECT k FROM v")).isEqualTo(new WriteResult(7, 0));
        assertThat(db.execute("SELECT * FROM t")).isEqualTo(new WriteResult(0, 0));
    }

    @Test
    void ofConcurrentRepeatsExactlyOneIsWritten() {
        List<CompletableFuture<WriteResult>> results = IntStream.range(0, 24)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> db.execute("INSERT INTO t VALUES (?)", i % 8), work -> new Thread(work).start()))
                .toList();

        assertThat(results.stream()
                        .map(CompletableFuture::join)
                        .collect(Collectors.groupingBy(result -> result, Collectors.counting())))
                .isEqualTo(Map.of(new WriteResult(1, 0), 8L, new WriteResult(0, 1), 16L));
    }
}
