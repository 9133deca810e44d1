package dev.pando.replicated.internal.log;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a log drives. Its methods are called by one job, one at a time.
 *
 * @param <O> the outcome of applying an item
 */
public interface LogMachine<O> {
    LogPosition position();

    /**
     * Applies the next entries, all or none.
     *
     * @return for each entry, an outcome for each item
     */
    List<List<O>> accept(List<LogEntry> entries);

    /** Takes the state of a checkpoint, because the entries that lead to it are trimmed. */
    void jumpTo(Checkpoint checkpoint);

    /** After a jump, returns false if the entry that this node sent for a slot is certainly not in the log. */
    default boolean mayHaveWritten(LogPosition entry) {
        return true;
    }

    /** Called after this node has filled a slot. Returns how to encode the present state if a checkpoint is due. */
    default Optional<Supplier<byte[]>> checkpointIfDue() {
        return Optional.empty();
    }

    /** Called each time ZooKeeper is found not to have the entries that were accepted. */
    default void onLostHistory() {}

    /** Called when the client has come in step with the log, at first or after a failure. */
    default void onRecovered() {}

    /** Returns an item that nobody waits for, to go with the next append. If that loses its slot, it is asked again. */
    default Optional<byte[]> rider() {
        return Optional.empty();
    }
}
