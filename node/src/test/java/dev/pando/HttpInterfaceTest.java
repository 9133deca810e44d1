package dev.pando;

import static dev.pando.HttpClientOf.assertError;
import static dev.pando.HttpClientOf.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpInterfaceTest extends OpenNode {
    private HttpClientOf http;

    @Override
    Configuration.Builder configure(Configuration.Builder builder) {
        return builder.httpPort(0);
    }

    @BeforeEach
    void createTable() {
        db.execute("CREATE TABLE t (s String, id UInt32) ORDER BY id");
        http = new HttpClientOf(db);
    }

    @Test
    void getOnlyReads() {
        assertThat(http.get("ping").body()).isEqualTo("Ok.\n");
        assertThat(http.get(query("SELECT 1, 'é' FORMAT CSV")).body()).isEqualTo("1,\"é\"\n");
        assertError(http.get(query("DROP TABLE t")), 500, ErrorCode.READONLY);
        assertError(http.get(query("INSERT INTO t VALUES ('a', 1)")), 500, ErrorCode.READONLY);
        assertThat(rows("SELECT count() FROM t")).containsExactly("0");
    }

    @Test
    void aSessionKeepsItsDatabaseAndSettingsToItself() {
        db.execute("CREATE DATABASE other");
        http.post("?session_id=a", "USE other");
        http.post("?session_id=a", "SET format_csv_delimiter = '|'");
        String sql = "SELECT currentDatabase(), 1 FORMAT CSV";
        assertThat(http.post("?session_id=a", sql).body()).isEqualTo("\"other\"|1\n");
        assertThat(http.post("?session_id=b", sql).body()).isEqualTo("\"default\",1\n");
        assertThat(http.post("?database=other&format_csv_delimiter=:", sql).body())
                .isEqualTo("\"other\":1\n");
        assertThat(http.get(
                                query("SELECT currentDatabase()"),
                                "X-ClickHouse-Database",
                                "other",
                                "X-ClickHouse-Format",
                                "Values")
                        .body())
                .isEqualTo("('other')");
    }

    @Test
    void theSummaryCountsViewsAndDuplicatesAsWrittenAndTellsTheDuplicates() {
        db.execute("CREATE TABLE d (k UInt64) ORDER BY k SETTINGS non_replicated_deduplication_window = 10");
        db.execute("CREATE MATERIALIZED VIEW v ENGINE = MergeTree ORDER BY k AS SELECT k FROM d WHERE k = 1");
        String summary = ".*\"written_rows\":\"%d\",\"written_bytes\":\"%d\".*\"deduplicated_rows\":\"%d\".*";

        assertThat(summaryOf("INSERT INTO d VALUES (1), (2)")).matches(summary.formatted(3, 24, 0));
        assertThat(summaryOf("INSERT INTO d VALUES (1), (2)")).matches(summary.formatted(3, 24, 3));
        assertThat(summaryOf("SELECT * FROM d")).matches(summary.formatted(0, 0, 0));
    }

    @Test
    void errorsCarryTheirCodes() {
        assertError(http.post("", "SELECT ("), 400, ErrorCode.SYNTAX_ERROR);
        assertError(http.post("", "SELECT * FROM missing"), 404, ErrorCode.UNKNOWN_TABLE);
        assertError(http.post("?no_such_setting=1", "SELECT 1"), 404, ErrorCode.UNKNOWN_SETTING);
        assertError(http.post("", "SELECT '" + "x".repeat(300_000) + "'"), 400, ErrorCode.SYNTAX_ERROR);
    }

    @Test
    void anErrorAfterRowsWereSentIsMarkedAndBreaksTheResponse() throws IOException {
        String late = query("SELECT intDiv(1, number - 100000) FROM numbers(200000)") + "&max_threads=1";
        assertThatThrownBy(() -> http.get(late)).isInstanceOf(UncheckedIOException.class);
        assertError(http.get(late + "&wait_end_of_query=1"), 500, ErrorCode.ILLEGAL_DIVISION);

        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), db.address().orElseThrow().port())) {
            socket.getOutputStream()
                    .write("GET /%s HTTP/1.1\r\nHost: localhost\r\n\r\n"
                            .formatted(late)
                            .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8).replace("0\n0\n", ""))
                    .matches(
                            "(?s).*Exception-Tag: (\\w{16})\r\n.*\r\n__exception__\r\n\\1\r\nCode: 153[^\n]*\n\\d+ \\1\r\n__exception__\r\n");
        }
    }

    @Test
    void headersTellOfTheStatementAndParametersStayText() {
        HttpResponse<String> reply = http.post(
                "?query_id=mine&session_timezone=Asia/Tokyo&param_s=%27)--",
                "SELECT {s:String}, sum(number) FROM numbers(5) FORMAT CSV");
        assertThat(reply.body()).isEqualTo("\"')--\",10\n");
        assertThat(Stream.of("Query-Id", "Format", "Timezone"))
                .map(name -> reply.headers().firstValue("X-ClickHouse-" + name).orElseThrow())
                .containsExactly("mine", "CSV", "Asia/Tokyo");
        assertThat(reply.headers().firstValue("X-ClickHouse-Summary").orElseThrow())
                .contains("\"read_rows\":\"5\"", "\"result_rows\":\"1\"");
        assertThat(http.get(query("SELECT 1"), "X-ClickHouse-User", "any", "X-ClickHouse-Key", "one")
                        .body())
                .as("a node without users")
                .isEqualTo("1\n");
    }

    @Test
    void anIdTooLongForAHeaderIsRefusedBeforeTheStatementRuns() {
        HttpResponse<String> reply = http.post("?query_id=" + "x".repeat(100_000), "CREATE DATABASE refused");

        assertThat(http.get(query("EXISTS DATABASE refused")).body()).isEqualTo("0\n");
        assertThat(reply.body()).contains("BAD_ARGUMENTS", "query_id");
    }

    @Test
    void aStreamedBodyIsInsertedWholeOrNotAtAll() {
        String rows = "text\t1\n".repeat(200_000);
        String insert = query("INSERT INTO t FORMAT TSV") + "&max_insert_block_size=50000";
        HttpResponse<String> refused = http.post(insert, rows + "text\tbad\n");
        assertError(refused, 400, ErrorCode.CANNOT_PARSE_TEXT);
        assertThat(refused.body()).contains("Line 200001, column 2");
        assertThat(http.post(insert, rows).statusCode()).isEqualTo(200);
        assertThat(rows("SELECT count() FROM t")).containsExactly("200000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " a", ";", "'", "-- a", "/* a", "SETTINGS", "#"})
    void theStartOfABodyIsNeverTakenForSql(String first) {
        assertThat(http.post(query("INSERT INTO t FORMAT TSV"), first + "\t1\n").body())
                .isEmpty();
        assertThat(rows("SELECT s FROM t")).containsExactly(first);
    }

    @Test
    void aBodyThatIsCutShortInsertsNothing() throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), db.address().orElseThrow().port())) {
            String head = "POST /%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000\r\n\r\n"
                    .formatted(query("INSERT INTO t FORMAT TSV"));
            socket.getOutputStream().write((head + "a\t1\n".repeat(100_000)).getBytes(UTF_8));
            socket.shutdownOutput();
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains("CANNOT_READ_ALL_DATA");
        }
        assertThat(rows("SELECT count() FROM t")).containsExactly("0");
    }

    private String summaryOf(String sql) {
        return http.post("", sql).headers().firstValue("X-ClickHouse-Summary").orElseThrow();
    }
}
