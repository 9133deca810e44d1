package dev.pando.replicated.internal.state;

import dev.pando.core.PandoException;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.Transition;
import java.time.Instant;
import java.util.Optional;

/**
 * What came of a proposal.
 *
 * @param index the entry that holds it
 * @param transition what it did to the table, if it was a change that took effect
 * @param refusal why it had no effect, if it had none
 */
public record Outcome(
        Proposal proposal, long index, Optional<Transition> transition, Optional<PandoException> refusal) {
    /** Returns when the proposal was made, if it is an insert. */
    public Optional<Instant> madeAt() {
        Change change = proposal.action() instanceof Proposal.Commit commit ? commit.change() : null;
        if (change instanceof Change.AddShared shared) {
            return Optional.of(shared.madeAt());
        }
        return change instanceof Change.AddParts add ? Optional.of(add.madeAt()) : Optional.empty();
    }

    /** Returns this outcome, or throws its refusal. */
    public Outcome orThrow() {
        if (refusal.isPresent()) {
            throw new PandoException(refusal.get().code(), refusal.get().reason());
        }
        return this;
    }
}
