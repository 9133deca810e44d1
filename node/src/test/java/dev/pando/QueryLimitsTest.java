package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryLimitsTest extends OpenNode {
    private static final String MANY_GROUPS =
            "SELECT count(), sum(c), sum(u), sum(cityHash64(k, s, m)) FROM (SELECT number % 90000 AS k, nullIf(toString(k % 7), '3') AS s, count() AS c, uniqExact(number) AS u, max(toString(number)) AS m FROM numbers(200000) GROUP BY k, s)";
    private static final String LONG_SORT =
            "SELECT number FROM numbers(140000) ORDER BY nullIf(intHash32(number) % 1000, 5) DESC NULLS FIRST, toString(number)";

    @TempDir
    Path other;

    @Test
    void groupingAndSortingGiveTheSameRowsFromDisk() {
        assertThat(rows(MANY_GROUPS + " SETTINGS max_bytes_before_external_group_by = 1"))
                .isEqualTo(rows(MANY_GROUPS));
        for (String limit : List.of("", " LIMIT 5, 300")) {
            assertThat(rows(LONG_SORT + limit + " SETTINGS max_bytes_before_external_sort = 1")
                            .equals(rows(LONG_SORT + limit)))
                    .as(limit)
                    .isTrue();
        }
    }

    @Test
    void aQueryLargerThanTheBudgetSpillsAndLeavesNoFile() {
        try (Pando small =
                Pando.open(Configuration.builder(other).memoryBudget(24 << 20).build())) {
            assertThat(small.query(
                                    "SELECT count(), max(c) FROM (SELECT count() AS c FROM numbers(1500000) GROUP BY number)")
                            .toList()
                            .toString())
                    .isEqualTo("[[1500000, 1]]");
            try (Rows sorted = small.query("SELECT number FROM numbers(1500000) ORDER BY -number")) {
                assertThat(sorted.next()).isTrue();
                assertThat(sorted.getLong(0)).isEqualTo(1_499_999);
                assertThat(other.resolve("scratch")).isNotEmptyDirectory();
            }
            assertThat(other.resolve("scratch")).isEmptyDirectory();

            assertThatThrownBy(() -> small.execute("SELECT length(groupArray(number)) FROM numbers(100000000)"))
                    .hasMessageContaining("the node's memory budget");
            assertThat(small.query("SELECT count() FROM (SELECT DISTINCT number FROM numbers(100000))")
                            .toList()
                            .toString())
                    .isEqualTo("[[100000]]");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count() FROM numbers(100000000) GROUP BY number",
                "SELECT groupArray(number) FROM numbers(100000000)",
                "SELECT uniqExact(number) FROM numbers(100000000)",
                "SELECT number FROM numbers(100000000) ORDER BY -number",
                "SELECT DISTINCT number FROM numbers(100000000)",
                "SELECT 1 FROM numbers(1) WHERE number IN (SELECT number FROM numbers(100000000))",
                "SELECT count() FROM numbers(1) AS a JOIN numbers(100000000) AS b USING number",
                "SELECT 1 EXCEPT SELECT number FROM numbers(100000000)"
            })
    void everyOperatorThatHoldsRowsCountsThem(String query) {
        db.execute("SET max_memory_usage = '5M'");
        assertThatThrownBy(() -> db.execute(query))
                .hasMessageContaining("max_memory_usage is 5000000")
                .hasMessageContaining("MEMORY_LIMIT_EXCEEDED");
    }

    @Test
    void timeAndRowsAreLimited() {
        assertThatThrownBy(() -> db.execute("SELECT count() FROM system.numbers SETTINGS max_execution_time = 0.05"))
                .hasMessageContaining("TIMEOUT_EXCEEDED");
        assertThatThrownBy(() -> db.execute("SELECT sum(number) FROM numbers(11) SETTINGS max_rows_to_read = 10"))
                .hasMessageContaining("TOO_MANY_ROWS");
        assertThat(rows("SELECT * FROM system.numbers LIMIT 2 SETTINGS max_rows_to_read = 10"))
                .containsExactly("0", "1");
    }

    @Test
    void aQueryIsListedKilledAndLogged() {
        CompletableFuture<?> endless =
                CompletableFuture.runAsync(() -> db.execute("SELECT count() AS endless FROM system.numbers"));
        String isIt = "query LIKE 'SELECT count() AS endless%'";
        await().until(() -> !rows("SELECT 1 FROM system.processes WHERE read_rows > 0 AND " + isIt)
                .isEmpty());

        assertThat(rows("KILL QUERY WHERE 1 TEST")).singleElement().asString().startsWith("unknown_status");
        assertThat(rows("KILL QUERY WHERE " + isIt + " SYNC"))
                .singleElement()
                .asString()
                .startsWith("finished");

        assertThatThrownBy(endless::join).hasMessageContaining("QUERY_WAS_CANCELLED");
        assertThat(rows("SELECT type, exception_code FROM system.query_log WHERE " + isIt))
                .containsExactly("ExceptionWhileProcessing 394");
        assertThat(rows("SELECT value FROM system.events WHERE event = 'FailedQuery'"))
                .containsExactly("1");
    }

    @Test
    void anInterruptCancelsAndStaysSet() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> db.execute("SELECT count() FROM system.numbers"))
                .hasMessageContaining("QUERY_WAS_CANCELLED");
        assertThat(Thread.interrupted()).isTrue();
    }
}
