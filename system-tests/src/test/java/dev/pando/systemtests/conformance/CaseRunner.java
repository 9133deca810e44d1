package dev.pando.systemtests.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pando.core.ErrorCode;
import dev.pando.systemtests.support.HttpNode;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a conformance file over HTTP, as {@code conformance/run} does, and fails at the first answer that differs. */
record CaseRunner(Map<String, HttpNode> nodes) {
    private static final Pattern ERROR_CODE = Pattern.compile("Code: (\\d+)");

    void run(CaseFile file) throws IOException, InterruptedException {
        for (HttpNode node : nodes.values()) {
            node.run("DROP DATABASE IF EXISTS test");
            node.run("CREATE DATABASE test");
        }
        Map<String, String> session = Map.of("session_id", file.path().toString(), "database", "test");
        for (CaseFile.Statement statement : file.statements()) {
            if (statement.isEventual()) {
                await().atMost(Duration.ofSeconds(20))
                        .pollDelay(Duration.ZERO)
                        .pollInterval(Duration.ofMillis(20))
                        .untilAsserted(() -> check(file, statement, session));
            } else {
                check(file, statement, session);
            }
        }
    }

    private void check(CaseFile file, CaseFile.Statement statement, Map<String, String> session)
            throws IOException, InterruptedException {
        HttpResponse<String> reply =
                nodes.get(statement.node()).post(statement.text().toString(), session);
        String where = "%s:%d: %s%s"
                .formatted(
                        file.path(), statement.line(), statement.text(), reply.statusCode() == 200 ? "" : reply.body());
        List<String> expected = statement.expected();
        if (expected.isEmpty() || !expected.get(0).startsWith("--!")) {
            assertThat(reply.statusCode()).as(where).isEqualTo(200);
            assertThat(lines(reply.body())).as(where).isEqualTo(expected);
            return;
        }
        Matcher code = ERROR_CODE.matcher(reply.body());
        assertThat(reply.statusCode() != 200 && code.find())
                .as("%s must fail", where)
                .isTrue();
        String allowed = expected.get(0).split(" ", -1)[1];
        if (allowed.equals("any")) {
            assertThat(Integer.parseInt(code.group(1))).as(where).isNotEqualTo(ErrorCode.LOGICAL_ERROR.number());
        } else {
            assertThat(code.group(1)).as(where).matches(allowed);
        }
    }

    private static List<String> lines(String body) {
        if (body.isEmpty()) {
            return List.of();
        }
        String text = body.endsWith("\n") ? body.substring(0, body.length() - 1) : body;
        return Arrays.stream(text.split("\n", -1))
                .map(line -> line.isEmpty() ? "-->" : "--> " + line)
                .toList();
    }
}
