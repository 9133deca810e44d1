package dev.pando.replicated.internal.replica;

import dev.pando.core.PandoException;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.replicated.internal.inventory.Task;
import java.util.Optional;

/**
 * A part that a replica has to obtain, as {@code system.replication_queue} shows it.
 *
 * @param failure why the last of its {@code tries} failed
 * @param postponed what is stopped that it waits for
 */
public record QueueEntry(
        Task task, boolean isRunning, int tries, Optional<PandoException> failure, Optional<String> postponed) {
    /** The kinds of work, by ClickHouse's names. */
    public enum Type {
        GET_PART,
        MERGE_PARTS,
        MUTATE_PART
    }

    public Type type() {
        return task.recipe()
                .map(recipe -> recipe instanceof Recipe.Merge ? Type.MERGE_PARTS : Type.MUTATE_PART)
                .orElse(Type.GET_PART);
    }
}
