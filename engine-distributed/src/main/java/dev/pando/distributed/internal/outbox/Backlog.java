package dev.pando.distributed.internal.outbox;

/** What waits for one destination: the deliveries after {@code done}, up to and with {@code last}. */
record Backlog(Position done, Position last) {
    static final Backlog NONE = new Backlog(Position.START, Position.START);

    boolean isEmpty() {
        return done.sequence() >= last.sequence();
    }

    long deliveries() {
        return isEmpty() ? 0 : Math.max(1, last.deliveries() - done.deliveries());
    }

    long bytes() {
        return isEmpty() ? 0 : Math.max(0, last.bytes() - done.bytes());
    }

    /** Adds a delivery, unless it is known. A queue that was empty need not look at the files before it. */
    Backlog with(Position added) {
        if (added.sequence() <= last.sequence()) {
            return this;
        }
        return new Backlog(
                isEmpty() ? new Position(added.file(), done.sequence(), done.deliveries(), done.bytes()) : done, added);
    }

    Backlog doneThrough(Position position) {
        return new Backlog(position, last);
    }
}
