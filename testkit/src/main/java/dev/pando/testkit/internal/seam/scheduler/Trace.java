package dev.pando.testkit.internal.seam.scheduler;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;

/** A running hash of all that happens in a simulation. Two runs with the same hash took the same course. */
public final class Trace {
    private final List<Consumer<Event>> listeners = new ArrayList<>();
    private long hash;

    /** One call to a seam, or one fault. */
    public record Event(Duration at, String process, String action, String subject) {}

    Trace() {}

    /** Returns 16 hexadecimal digits. */
    public String hash() {
        return HexFormat.of().toHexDigits(hash);
    }

    /** Shows later events to {@code listener}, which must call no seam. */
    public void listen(Consumer<Event> listener) {
        listeners.add(listener);
    }

    void add(long nanos, String process, String action, String subject) {
        mix(nanos);
        mix(process.hashCode());
        mix(action.hashCode());
        mix(subject.hashCode());
        for (Consumer<Event> listener : listeners) {
            listener.accept(new Event(Duration.ofNanos(nanos), process, action, subject));
        }
    }

    void mix(long value) {
        hash = (Long.rotateLeft(hash, 29) ^ value) * 0x9E37_79B9_7F4A_7C15L + 1;
    }
}
