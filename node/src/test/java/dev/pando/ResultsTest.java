package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pando.core.ErrorCode;
import dev.pando.micrometer.PandoMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ResultsTest extends OpenNode {
    private enum Colour {
        RED,
        GREEN
    }

    private record Point(int x, double y) {}

    private record Shape(
            long shapeId,
            Colour colour,
            Optional<String> label,
            List<Long> sides,
            Point centre,
            Map<String, BigDecimal> costs,
            LocalDateTime at) {}

    @Test
    void rowsBecomeRecords() {
        String query =
                "SELECT toDateTime(0, 'Asia/Tokyo') AS at, number AS shape_id, 'green' AS colour, nullIf('', '') AS label, [1, 2] AS sides, (3, 4) AS centre, map('a', 5) AS costs FROM numbers(1)";
        assertThat(db.query(query).records(Shape.class))
                .containsExactly(new Shape(
                        0,
                        Colour.GREEN,
                        Optional.empty(),
                        List.of(1L, 2L),
                        new Point(3, 4),
                        Map.of("a", BigDecimal.valueOf(5)),
                        LocalDateTime.of(1970, 1, 1, 9, 0)));
        assertRefused(
                () -> db.query("SELECT 3000000000 AS x, 1 AS y")
                        .records(Point.class)
                        .forEach(point -> {}),
                ErrorCode.TYPE_MISMATCH,
                "3000000000 is no int");
        assertRefused(
                () -> db.query("SELECT NULL AS x, 1 AS y").records(Point.class).forEach(point -> {}),
                ErrorCode.TYPE_MISMATCH,
                "NULL is no int");
        assertRefused(
                () -> db.query("SELECT 1 AS x").records(Point.class),
                ErrorCode.NOT_FOUND_COLUMN_IN_BLOCK,
                "no column y");
    }

    @Test
    void rowsAndBlocksCanBeMixed() {
        try (Rows rows = db.query(
                "SELECT number, [toDate(number)] FROM numbers(4) GROUP BY number WITH TOTALS ORDER BY number")) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getString(1)).isEqualTo("['1970-01-01']");
            assertThat(rows.nextBlock().column(0)).hasToString("UInt64[1, 2, 3]");
            assertThat(rows.nextBlock()).isNull();
            assertThat(rows.totals()).isPresent();
        }
    }

    @Test
    void aQueryShowsProgressAndIsCancelled() {
        Query endless =
                db.prepare("SELECT sum(number) FROM numbers(1000000000000000)").id("mine");
        CompletableFuture<?> run = CompletableFuture.runAsync(endless::execute);
        await().until(() -> endless.progress().readRows() > 0);
        assertThat(endless.progress().totalRows()).isEqualTo(1_000_000_000_000_000L);
        assertRefused(
                () -> db.prepare("SELECT 1").id("mine").execute(),
                ErrorCode.QUERY_WITH_SAME_ID_IS_ALREADY_RUNNING,
                "mine");

        endless.cancel();

        assertThatThrownBy(run::join).hasMessageContaining("QUERY_WAS_CANCELLED");
    }

    @Test
    void closingTheNodeEndsItsQueriesAndSessions() {
        Pando other = db.newSession();
        other.execute("SET max_threads = 1");
        assertThat(rows("SELECT getSetting('max_threads')")).containsExactly("0");
        Query endless = other.prepare("SELECT count() FROM system.numbers");
        CompletableFuture<?> run = CompletableFuture.runAsync(endless::execute);
        await().until(() -> endless.progress().readRows() > 0);

        db.close();

        assertThatThrownBy(run::join).hasMessageContaining("QUERY_WAS_CANCELLED");
        assertRefused(() -> other.execute("SELECT 1"), ErrorCode.ABORTED, "closed");
    }

    @Test
    void metersFollowTheNode() {
        SimpleMeterRegistry registry = new SimpleMeterRegistry();
        new PandoMetrics(db).bindTo(registry);
        db.execute("CREATE TABLE t (k UInt8) PARTITION BY k ORDER BY k");
        db.execute("INSERT INTO t VALUES (1), (2), (2)");

        assertThat(registry.get("pando.events.inserted.rows").functionCounter().count())
                .isEqualTo(3);
        assertThat(registry.get("pando.parts.active").gauge().value()).isEqualTo(2);
        assertThat(rows("SELECT value FROM system.metrics WHERE metric = 'PartsActive'"))
                .containsExactly("2");
    }
}
