package dev.pando.testkit.internal.simulation.model;

import java.util.HashSet;
import java.util.Set;

/** One insert, over all of its attempts. */
public final class Write {
    private final Moments moments;
    private final long start;
    private final Set<String> writers = new HashSet<>();
    private int attempts;
    private int refusals;
    private int endedAttempts;
    private long lastEnd;
    private long visibleFrom = Moments.NEVER;
    private boolean isOnQuorum;

    public Write(Moments moments) {
        this.moments = moments;
        this.start = moments.next();
    }

    /** Begins an attempt. Unless one of the three outcomes follows, it may take effect at any time. */
    public void attempt(String replica) {
        attempts++;
        writers.add(replica);
    }

    /** The attempt failed, and will never take effect. */
    public void refused() {
        refusals++;
        endedAttempts++;
    }

    /** The attempt is in the table. */
    public void acknowledged(boolean byQuorum) {
        endedAttempts++;
        lastEnd = moments.next();
        visibleFrom = lastEnd;
        isOnQuorum = byQuorum;
    }

    /** The attempt is in an outbox. */
    public void queued() {
        visibleFrom = Moments.AT_REST;
    }

    long start() {
        return start;
    }

    long visibleFrom() {
        return visibleFrom;
    }

    /** Returns the moment after which no attempt takes effect. */
    long end() {
        return endedAttempts == attempts ? lastEnd : Moments.NEVER;
    }

    boolean isRefused() {
        return refusals == attempts;
    }

    /** Returns whether more than one attempt may have reached the table. */
    boolean isRepeated() {
        return attempts - refusals > 1;
    }

    boolean isOnQuorum() {
        return isOnQuorum;
    }

    boolean wentTo(String replica) {
        return writers.contains(replica);
    }
}
