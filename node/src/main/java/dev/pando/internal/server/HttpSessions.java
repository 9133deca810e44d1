package dev.pando.internal.server;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.internal.statement.Session;
import java.util.LinkedHashMap;
import java.util.Map;

/** The sessions that {@code session_id} names. Past a limit, the one that has been unused longest is forgotten. */
final class HttpSessions {
    private static final int MAX_SESSIONS = 10_000;
    private static final int LONGEST_ID = 256;

    private final Monitor monitor;
    private final Map<String, Session> byLastUse = new LinkedHashMap<>(16, 0.75f, true);

    HttpSessions(Monitor monitor) {
        this.monitor = monitor;
    }

    Session named(String id) {
        if (id.length() > LONGEST_ID) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "A session_id has at most %d characters".formatted(LONGEST_ID));
        }
        return monitor.call(() -> {
            Session session = byLastUse.computeIfAbsent(id, unused -> new Session());
            if (byLastUse.size() > MAX_SESSIONS) {
                byLastUse.remove(byLastUse.keySet().iterator().next());
            }
            return session;
        });
    }
}
