package dev.pando;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpInterfaceTest extends OpenNode {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @Override
    Configuration.Builder configure(Configuration.Builder builder) {
        return builder.httpPort(0);
    }

    @BeforeEach
    void createTable() {
        db.execute("CREATE TABLE t (s String, id UInt32) ORDER BY id");
    }

    @Test
    void getOnlyReads() throws Exception {
        assertThat(send(request("ping")).body()).isEqualTo("Ok.\n");
        assertThat(send(request(query("SELECT 1, 'é' FORMAT CSV"))).body()).isEqualTo("1,\"é\"\n");
        assertError(send(request(query("DROP TABLE t"))), 500, ErrorCode.READONLY);
        assertError(send(request(query("INSERT INTO t VALUES ('a', 1)"))), 500, ErrorCode.READONLY);
        assertThat(rows("SELECT count() FROM t")).containsExactly("0");
    }

    @Test
    void aSessionKeepsItsDatabaseAndSettingsToItself() throws Exception {
        db.execute("CREATE DATABASE other");
        post("?session_id=a", "USE other");
        post("?session_id=a", "SET format_csv_delimiter = '|'");
        String sql = "SELECT currentDatabase(), 1 FORMAT CSV";
        assertThat(post("?session_id=a", sql).body()).isEqualTo("\"other\"|1\n");
        assertThat(post("?session_id=b", sql).body()).isEqualTo("\"default\",1\n");
        assertThat(post("?database=other&format_csv_delimiter=:", sql).body()).isEqualTo("\"other\":1\n");
        assertThat(send(request(query("SELECT currentDatabase()"))
                                .header("X-ClickHouse-Database", "other")
                                .header("X-ClickHouse-Format", "Values"))
                        .body())
                .isEqualTo("('other')");
    }

    @Test
    void theSummaryCountsViewsAndDuplicatesAsWrittenAndTellsTheDuplicates() throws Exception {
        db.execute("CREATE TABLE d (k UInt64) ORDER BY k SETTINGS non_replicated_deduplication_window = 10");
        db.execute("CREATE MATERIALIZED VIEW v ENGINE = MergeTree ORDER BY k AS SELECT k FROM d WHERE k = 1");
        String summary = "{\"written_rows\":\"%d\",\"written_bytes\":\"%d\",\"deduplicated_rows\":\"%d\"}";

        assertThat(summaryOf("INSERT INTO d VALUES (1), (2)")).isEqualTo(summary.formatted(3, 24, 0));
        assertThat(summaryOf("INSERT INTO d VALUES (1), (2)")).isEqualTo(summary.formatted(3, 24, 3));
        assertThat(summaryOf("SELECT * FROM d")).isEqualTo(summary.formatted(0, 0, 0));
    }

    @Test
    void errorsCarryTheirCodes() throws Exception {
        assertError(post("", "SELECT ("), 400, ErrorCode.SYNTAX_ERROR);
        assertError(post("", "SELECT * FROM missing"), 404, ErrorCode.UNKNOWN_TABLE);
        assertError(post("?no_such_setting=1", "SELECT 1"), 404, ErrorCode.UNKNOWN_SETTING);
        assertError(post("", "SELECT '" + "x".repeat(300_000) + "'"), 400, ErrorCode.SYNTAX_ERROR);
        assertError(
                send(request("").header("Content-Encoding", "gzip").POST(BodyPublishers.ofString("x"))),
                501,
                ErrorCode.NOT_IMPLEMENTED);
    }

    @Test
    void anErrorAfterRowsWereSentBreaksTheResponse() {
        assertThatThrownBy(() -> post("?max_threads=1", "SELECT intDiv(1, number - 400000) FROM numbers(500000)"))
                .isInstanceOf(IOException.class);
    }

    @Test
    void aStreamedBodyIsInsertedWholeOrNotAtAll() throws Exception {
        String rows = "text\t1\n".repeat(200_000);
        String insert = query("INSERT INTO t FORMAT TSV") + "&max_insert_block_size=50000";
        HttpResponse<String> refused = post(insert, rows + "text\tbad\n");
        assertError(refused, 400, ErrorCode.CANNOT_PARSE_TEXT);
        assertThat(refused.body()).contains("Line 200001, column 2");
        assertThat(post(insert, rows).statusCode()).isEqualTo(200);
        assertThat(rows("SELECT count() FROM t")).containsExactly("200000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " a", ";", "'", "-- a", "/* a", "SETTINGS", "#"})
    void theStartOfABodyIsNeverTakenForSql(String first) throws Exception {
        assertThat(post(query("INSERT INTO t FORMAT TSV"), first + "\t1\n").body())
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

    private static void assertError(HttpResponse<String> response, int status, ErrorCode code) {
        assertThat(response.body()).contains(code.name());
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.headers().firstValue("X-ClickHouse-Exception-Code"))
                .hasValue(Integer.toString(code.number()));
    }

    private String summaryOf(String sql) throws IOException, InterruptedException {
        return post("", sql).headers().firstValue("X-ClickHouse-Summary").orElseThrow();
    }

    private static String query(String sql) {
        return "?query=" + URLEncoder.encode(sql, UTF_8);
    }

    private HttpRequest.Builder request(String target) {
        return HttpRequest.newBuilder(URI.create("http://" + db.address().orElseThrow() + "/" + target));
    }

    /** Sends the body in chunks, with no length. */
    private HttpResponse<String> post(String target, String body) throws IOException, InterruptedException {
        return send(request(target)
                .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8)))));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return client.send(request.build(), BodyHandlers.ofString(UTF_8));
    }
}
