package dev.pando.testkit.internal.simulation.model;

/** A row as it is inserted. No two have the same id. */
public record Row(long id, int partition) {
    /** Returns a value that follows from the id, so that a row which was put together wrongly shows. */
    public String payload() {
        return "row-" + Long.toHexString(id * 0x9E37_79B9L);
    }
}
