package dev.pando.testkit.internal.simulation.model;

/** Numbers events in the order in which they happen. */
public final class Moments {
    /** When every fault has healed and every queue has drained. */
    public static final long AT_REST = Long.MAX_VALUE - 1;

    static final long NEVER = Long.MAX_VALUE;

    private long last;

    public long next() {
        return ++last;
    }
}
