package dev.pando.replicated.internal.inventory;

import dev.pando.mergetree.internal.state.CommittedPart;
import java.time.Instant;

/**
 * An active part that is not served.
 *
 * @param since the first entry whose outcome is not served because of that
 * @param rowsSince the same for entries other than merges, whose sources give the same answers
 * @param madeAt when that entry was made, as far as is known
 */
record Lack(CommittedPart part, long since, long rowsSince, Instant madeAt) {
    static final long NEVER = Long.MAX_VALUE;

    /** Returns the lack of a part whose entry this run has not seen. */
    static Lack ofUnknownAge(CommittedPart part) {
        return new Lack(part, 1, 1, Instant.EPOCH);
    }

    /** Returns this lack, which also stands for that of a part which it replaces. */
    Lack and(Lack earlier) {
        return new Lack(
                part,
                Math.min(since, earlier.since),
                Math.min(rowsSince, earlier.rowsSince),
                earlier.rowsSince < rowsSince ? earlier.madeAt : madeAt);
    }
}
