package dev.pando.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.seam.Clock;
import dev.pando.internal.statement.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HttpSessionsTest {
    private long nowNanos;

    private final HttpSessions sessions = new HttpSessions(
            new Clock() {
                @Override
                public Instant now() {
                    return Instant.EPOCH.plusNanos(nowNanos);
                }

                @Override
                public long nanoTime() {
                    return nowNanos;
                }
            },
            new JdkScheduler("unused").newMonitor());

    @Test
    void aSessionEndsWhenItIsUnusedForItsTimeoutOrIsClosed() {
        Session first = use("a", "session_timeout", "5");
        pass(4);
        assertThat(use("a", "session_check", "1")).isSameAs(first);
        pass(60);
        assertThatThrownBy(() -> use("a", "session_check", "1")).hasMessageContaining("SESSION_NOT_FOUND");

        Session second = use("a", "close_session", "1");
        assertThat(use("a", "session_timeout", "3600")).isNotSameAs(first).isNotSameAs(second);
        assertThatThrownBy(() -> use("a", "session_timeout", "3601")).hasMessageContaining("INVALID_SESSION_TIMEOUT");
        assertThatThrownBy(() -> use("a".repeat(257), "", "")).hasMessageContaining("at most 256");
    }

    @Test
    void oneSessionTooManyIsRefusedUntilOthersExpire() {
        List<Session> all = IntStream.range(0, HttpSessions.MAX_SESSIONS)
                .mapToObj(id -> use("s" + id, "", ""))
                .toList();
        assertThatThrownBy(() -> use("more", "", "")).hasMessageContaining("LIMIT_EXCEEDED");
        assertThat(use("s0", "", "")).isSameAs(all.get(0));
        pass(60);
        assertThat(use("more", "", "")).isNotIn(all);
    }

    private void pass(int seconds) {
        nowNanos += Duration.ofSeconds(seconds).toNanos();
    }

    private Session use(String id, String parameter, String value) {
        try (HttpSessions.Lease lease = sessions.open("default", Map.of("session_id", id, parameter, value))) {
            return lease.session();
        }
    }
}
