package dev.pando.mergetree.internal.state;

import java.util.List;
import java.util.Optional;

/**
 * What applying a change did.
 *
 * @param state the state afterwards
 * @param recipe how the added part was made from the removed ones, for a merge or a mutated part
 */
public record Transition(
        TableState state, List<CommittedPart> removed, List<CommittedPart> added, Optional<Recipe> recipe) {
    static Transition to(TableState state) {
        return new Transition(state, List.of(), List.of(), Optional.empty());
    }

    public Transition withState(TableState newState) {
        return new Transition(newState, removed, added, recipe);
    }

    /** Returns whether the change only gave a part a new name, as a mutation that matches no row does. */
    public boolean keepsFiles() {
        return added.size() == 1
                && removed.size() == 1
                && added.get(0).id().equals(removed.get(0).id());
    }
}
