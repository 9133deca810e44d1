package dev.pando.internal.server;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.text.Quoting;
import dev.pando.internal.statement.Session;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The sessions that {@code session_id} names. Each belongs to one user, and runs one statement at a time. */
final class HttpSessions {
    static final int MAX_SESSIONS = 10_000;

    private static final int LONGEST_ID = 256;
    private static final int USUAL_SECONDS = 60;
    private static final int MOST_SECONDS = 3600;
    private static final Duration BETWEEN_SWEEPS = Duration.ofSeconds(1);

    private final Clock clock;
    private final Monitor monitor;
    private final Map<Name, Entry> entries = new HashMap<>();
    private Deadline nextSweep;

    private record Name(String user, String id) {}

    /** A session that is in use has no expiry. */
    private record Entry(Session session, Optional<Deadline> expiry) {
        boolean hasExpired() {
            return expiry.filter(Deadline::hasPassed).isPresent();
        }
    }

    /** A request's hold on its session. */
    record Lease(Session session, Runnable release) implements AutoCloseable {
        @Override
        public void close() {
            release.run();
        }
    }

    HttpSessions(Clock clock, Monitor monitor) {
        this.clock = clock;
        this.monitor = monitor;
        this.nextSweep = clock.deadline(BETWEEN_SWEEPS);
    }

    /** Returns the session that a request's parameters name, or else one of its own. */
    Lease open(String user, Map<String, String> parameters) {
        String id = parameters.getOrDefault("session_id", "");
        if (id.isEmpty()) {
            return new Lease(new Session(), () -> {});
        }
        if (id.length() > LONGEST_ID) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "A session_id has at most %d characters".formatted(LONGEST_ID));
        }
        Duration timeout = timeout(parameters.getOrDefault("session_timeout", Integer.toString(USUAL_SECONDS)));
        Duration life = HttpSettings.isOn(parameters, "close_session") ? Duration.ZERO : timeout;
        Name name = new Name(user, id);
        Session session = monitor.call(() -> take(name, HttpSettings.isOn(parameters, "session_check")));
        return new Lease(
                session,
                () -> monitor.run(() -> entries.put(name, new Entry(session, Optional.of(clock.deadline(life))))));
    }

    private Session take(Name name, boolean mustExist) {
        if (nextSweep.hasPassed()) {
            entries.values().removeIf(Entry::hasExpired);
            nextSweep = clock.deadline(BETWEEN_SWEEPS);
        }
        Entry entry = entries.computeIfPresent(name, (key, known) -> known.hasExpired() ? null : known);
        if (entry != null && entry.expiry().isEmpty()) {
            throw new PandoException(
                    ErrorCode.SESSION_IS_LOCKED,
                    "Session %s is in use by another request".formatted(Quoting.string(name.id())));
        }
        if (entry == null && mustExist) {
            throw new PandoException(
                    ErrorCode.SESSION_NOT_FOUND,
                    "Session %s has expired, or was never begun".formatted(Quoting.string(name.id())));
        }
        // Forgetting another session instead would send its client's statements to the wrong database.
        if (entry == null && entries.size() >= MAX_SESSIONS) {
            throw new PandoException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The node has %d sessions. Close some, or shorten session_timeout".formatted(MAX_SESSIONS));
        }
        Session session = entry == null ? new Session() : entry.session();
        entries.put(name, new Entry(session, Optional.empty()));
        return session;
    }

    private static Duration timeout(String seconds) {
        if (!seconds.matches("[0-9]{1,4}") || Integer.parseInt(seconds) > MOST_SECONDS) {
            throw new PandoException(
                    ErrorCode.INVALID_SESSION_TIMEOUT,
                    "session_timeout is from 0 to %d seconds, unlike %s"
                            .formatted(MOST_SECONDS, Quoting.string(seconds)));
        }
        return Duration.ofSeconds(Integer.parseInt(seconds));
    }
}
