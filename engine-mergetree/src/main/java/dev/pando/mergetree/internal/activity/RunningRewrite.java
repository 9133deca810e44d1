package dev.pando.mergetree.internal.activity;

import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.Recipe;
import java.time.Instant;
import java.util.List;

/** A merge or a mutation of one part that is under way, as {@code system.merges} shows it. */
public record RunningRewrite(Recipe recipe, PartName result, Instant startedAt) {
    public boolean isMutation() {
        return recipe instanceof Recipe.Mutate;
    }

    public List<PartName> sources() {
        return recipe.sources().stream().map(CommittedPart::partName).toList();
    }
}
