package dev.pando.testkit.internal.simulation.model;

import java.util.List;
import java.util.Optional;

/**
 * What a query returned.
 *
 * @param replica who answered, if that is known
 * @param freshAsOf the answer must reflect all that was acknowledged by this moment; 0 for a read that may be stale
 */
public record Read(Optional<String> replica, long start, long end, long freshAsOf, List<Shown> rows) {
    /** A row of the answer, with the number of updates that it has had. */
    public record Shown(long id, int partition, String payload, long version) {}
}
