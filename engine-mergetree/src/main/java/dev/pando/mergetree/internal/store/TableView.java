package dev.pando.mergetree.internal.store;

import dev.pando.mergetree.internal.state.PartSet;
import dev.pando.mergetree.internal.state.TableState;
import java.util.Optional;

/**
 * What a node knows and has at one moment.
 *
 * @param state what the log has decided
 * @param served the parts that queries read: the state's own, unless this replica is still obtaining some
 * @param damage why {@code served} lacks rows that it once had, in which case queries fail rather than answer short
 */
public record TableView(TableState state, PartSet served, Optional<String> damage) {
    /** Returns the view of a node that has every active part. */
    public static TableView complete(TableState state) {
        return new TableView(state, state.parts(), Optional.empty());
    }
}
