package dev.pando;

import static dev.pando.HttpClientOf.assertError;
import static dev.pando.HttpClientOf.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.internal.compression.Coding;
import dev.pando.internal.compression.DecodedBody;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HttpCompressionTest extends OpenNode {
    private static final String INSERT = query("INSERT INTO t FORMAT TSV");
    private static final String ROWS =
            IntStream.range(0, 100_000).mapToObj(row -> row + "\n").collect(Collectors.joining());

    private HttpClientOf http;

    @Override
    Configuration.Builder configure(Configuration.Builder builder) {
        return builder.httpPort(0);
    }

    @BeforeEach
    void createTable() {
        db.execute("CREATE TABLE t (k UInt32) ORDER BY k");
        http = new HttpClientOf(db);
    }

    @ParameterizedTest
    @EnumSource(Coding.class)
    void rowsGoBothWaysAndABodyThatIsCutShortInsertsNothing(Coding coding) throws IOException {
        byte[] body = compressed(coding, ROWS.getBytes(UTF_8));
        assertError(insert(coding, Arrays.copyOf(body, body.length - 3)), 500, ErrorCode.CANNOT_DECOMPRESS);
        assertThat(insert(coding, body).statusCode()).isEqualTo(200);

        String select = query("SELECT k FROM t ORDER BY k");
        HttpResponse<InputStream> reply = coding == Coding.FRAMES
                ? http.open(select + "&compress=1")
                : http.open(select, "Accept-Encoding", "br, " + coding.token());
        assertThat(decoded(coding, reply)).isEqualTo(ROWS);
    }

    @Test
    void everyMemberOfAGzipBodyCounts() throws IOException {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        for (int member = 0; member < 5000; member++) {
            members.write(compressed(Coding.GZIP, "1\n".getBytes(UTF_8)));
        }
        insert(Coding.GZIP, members.toByteArray());
        assertThat(rows("SELECT count() FROM t")).containsExactly("5000");
    }

    @Test
    void aClientChoosesAmongCodingsOrHasNone() {
        Function<HttpResponse<?>, String> codingOf =
                reply -> reply.headers().firstValue("Content-Encoding").orElse("none");
        assertThat(codingOf.apply(http.get(query("SELECT 1"), "Accept-Encoding", "zstd;q=0, gzip;q=0.5")))
                .isEqualTo("gzip");
        assertThat(codingOf.apply(
                        http.get(query("SELECT 1") + "&enable_http_compression=0", "Accept-Encoding", "gzip")))
                .isEqualTo("none");
        assertThat(http.post(query("SELECT 1"), "", "Content-Encoding", "gzip").body())
                .isEqualTo("1\n");
        assertError(http.post("", "SELECT 1", "Content-Encoding", "br"), 501, ErrorCode.NOT_IMPLEMENTED);
    }

    @Test
    void anErrorReplacesTheRowsThatACompressorHolds() throws IOException {
        HttpResponse<InputStream> reply = http.open(
                query("SELECT intDiv(1, number - 20) FROM numbers(30)") + "&max_block_size=5&max_threads=1",
                "Accept-Encoding",
                "gzip");
        assertThat(reply.statusCode()).isEqualTo(500);
        assertThat(decoded(Coding.GZIP, reply)).startsWith("Code: 153.");
    }

    @Test
    void damagedAndOversizedFramesAreRefused() throws IOException {
        byte[] frame = compressed(Coding.FRAMES, "1\n".getBytes(UTF_8));
        frame[frame.length - 2]++;
        assertError(insert(Coding.FRAMES, frame), 500, ErrorCode.CHECKSUM_DOESNT_MATCH);
        frame[24] = 0x7F;
        assertError(insert(Coding.FRAMES, frame), 500, ErrorCode.TOO_LARGE_SIZE_COMPRESSED);
        assertError(insert(Coding.FRAMES, ROWS.getBytes(UTF_8)), 500, ErrorCode.UNKNOWN_COMPRESSION_METHOD);
        assertThat(rows("SELECT count() FROM t")).containsExactly("0");
    }

    @Test
    void aBodyThatGrowsWithoutMeasureIsRefused() throws IOException {
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        byte[] piece = compressed(Coding.ZSTD, new byte[8 << 20]);
        for (int count = 0; count < 1000; count++) {
            bomb.write(piece);
        }
        db.execute("CREATE TABLE wide (s FixedString(4096)) ENGINE = Null");

        HttpResponse<String> reply =
                http.post(query("INSERT INTO wide FORMAT RowBinary"), bomb.toByteArray(), "Content-Encoding", "zstd");
        assertError(reply, 500, ErrorCode.LIMIT_EXCEEDED);
    }

    private HttpResponse<String> insert(Coding coding, byte[] body) {
        return coding == Coding.FRAMES
                ? http.post(INSERT + "&decompress=1", body)
                : http.post(INSERT, body, "Content-Encoding", coding.token());
    }

    private static byte[] compressed(Coding coding, byte[] plain) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = coding.compressing(bytes, 1)) {
            out.write(plain);
        }
        return bytes.toByteArray();
    }

    private static String decoded(Coding coding, HttpResponse<InputStream> reply) throws IOException {
        try (InputStream raw = reply.body();
                InputStream body = new DecodedBody(raw, List.of(coding))) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }
}
