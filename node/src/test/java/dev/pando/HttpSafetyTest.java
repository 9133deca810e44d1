package dev.pando;

import static dev.pando.HttpClientOf.assertError;
import static dev.pando.HttpClientOf.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pando.core.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.Resources;

class HttpSafetyTest extends OpenNode {
    private static final String[] ADMIN = {"X-ClickHouse-User", "admin", "X-ClickHouse-Key", "hidden-a"};
    private static final String READER = "&user=reader&password=hidden-r";
    private static final String ENDLESS = query("SELECT number FROM numbers(1000000000000)");

    private HttpClientOf http;

    @Override
    Configuration.Builder configure(Configuration.Builder builder) {
        return builder.httpPort(0)
                .user("admin", "hidden-a")
                .readOnlyUser("reader", "hidden-r")
                .secret("hidden-s")
                .maxConcurrentQueries(2);
    }

    @BeforeEach
    void connect() {
        http = new HttpClientOf(db);
    }

    @Test
    void aStatementNeedsAPasswordInOneOfThreeForms() {
        String select = query("SELECT 1");
        assertThat(http.get(select, ADMIN).body()).isEqualTo("1\n");
        assertThat(http.get(select + READER).body()).isEqualTo("1\n");
        assertThat(http.get(select, "Authorization", basic("admin:hidden-a")).body())
                .isEqualTo("1\n");
        assertThat(http.get(query("SELECT currentUser()"), ADMIN).body()).isEqualTo("admin\n");
        assertThat(http.get("ping").body()).isEqualTo("Ok.\n");

        assertError(http.get(select), 401, ErrorCode.REQUIRED_PASSWORD);
        for (String wrong : List.of(
                basic("admin:hidden-r"),
                basic("admin"),
                basic("nobody:"),
                basic("default:"),
                "Basic ?",
                "Bearer hidden-a")) {
            assertError(
                    http.post("", "CREATE DATABASE d", "Authorization", wrong), 403, ErrorCode.AUTHENTICATION_FAILED);
        }
        assertThat(rows("SHOW DATABASES")).doesNotContain("d");
    }

    @Test
    void aReadOnlyUserChangesNothingButTheirOwnSession() {
        db.execute("CREATE TABLE t (k UInt8) ORDER BY k");
        for (String sql : List.of(
                "INSERT INTO t VALUES (1)",
                "INSERT INTO t SETTINGS readonly = 0 SELECT 1",
                "DROP TABLE t",
                "SYSTEM STOP MERGES",
                "KILL QUERY WHERE 1",
                "BACKUP TABLE t TO File('b')",
                "TRUNCATE TABLE t ON CLUSTER c")) {
            assertError(http.post("?readonly=0" + READER, sql), 500, ErrorCode.READONLY);
        }
        http.post("?session_id=s" + READER, "USE system");
        assertThat(http.post("?session_id=s" + READER, "SELECT currentDatabase()")
                        .body())
                .isEqualTo("system\n");
        assertThat(http.post("?session_id=s", "SELECT currentDatabase()", ADMIN).body())
                .isEqualTo("default\n");
    }

    @Test
    void theSettingReadonlyCannotBeLifted() {
        assertError(http.post("?readonly=1", "CREATE DATABASE d", ADMIN), 500, ErrorCode.READONLY);
        http.post("?session_id=s", "SET readonly = 1", ADMIN);
        assertError(http.post("?session_id=s", "SET readonly = 0", ADMIN), 500, ErrorCode.READONLY);
        assertError(http.post("?session_id=s&readonly=0", "CREATE DATABASE d", ADMIN), 500, ErrorCode.READONLY);
        assertError(
                http.post("?session_id=s", "CREATE DATABASE d SETTINGS readonly = 0", ADMIN), 500, ErrorCode.READONLY);
    }

    @Test
    void usersAreReloaded() {
        db.reconfigure(Configuration.builder(directory)
                .user("admin", "other")
                .secret("hidden-s")
                .build());
        assertError(http.get(query("SELECT 1"), ADMIN), 403, ErrorCode.AUTHENTICATION_FAILED);
        assertThat(http.get(query("SELECT 1") + "&user=admin&password=other").body())
                .isEqualTo("1\n");
    }

    @Test
    @ResourceLock(Resources.SYSTEM_ERR)
    void secretsAreInNoLogErrorOrSystemTable() {
        PrintStream original = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        StringBuilder seen = new StringBuilder();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            seen.append(http.get(query("SELECT missing") + READER).body());
            seen.append(http.get(query("SELECT 1") + "&user=hidden-a&password=hidden-x")
                    .body());
            seen.append(
                    http.get(query("SELECT * FROM system.settings") + READER).body());
            db.reconfigure(configure(Configuration.builder(directory))
                    .secret("hidden-t")
                    .build());
            for (String table : List.of("query_log", "processes", "warnings", "clusters", "macros")) {
                seen.append(http.get(query("SELECT * FROM system." + table) + READER)
                        .body());
            }
        } finally {
            System.setErr(original);
        }
        assertThat(seen).contains("SELECT missing", "take a restart: secret").doesNotContain("hidden-");
        assertThat(log.toString(UTF_8)).doesNotContain("hidden-");
    }

    @Test
    void oneStatementTooManyIsRefusedAndASessionRunsOneAtATime() throws IOException {
        try (InputStream first = http.open(ENDLESS + "&session_id=s", ADMIN).body()) {
            assertError(http.get(query("SELECT 1") + "&session_id=s", ADMIN), 500, ErrorCode.SESSION_IS_LOCKED);
            try (InputStream second = http.open(ENDLESS, ADMIN).body()) {
                assertError(http.get(query("SELECT 1"), ADMIN), 500, ErrorCode.TOO_MANY_SIMULTANEOUS_QUERIES);
                assertThat(second.readNBytes(1 << 20)).hasSize(1 << 20);
            }
            assertThat(first.readNBytes(1 << 20)).hasSize(1 << 20);
        }
        await("hanging up ends a statement")
                .until(() -> http.get(query("SELECT count() FROM system.processes"), ADMIN)
                        .body()
                        .equals("1\n"));
    }

    private static String basic(String pair) {
        return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    }
}
