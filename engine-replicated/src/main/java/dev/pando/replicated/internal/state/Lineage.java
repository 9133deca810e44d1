package dev.pando.replicated.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.Recipe;
import java.util.List;
import java.util.Optional;
import org.pcollections.TreePSet;

/**
 * Who has a part and, until it is settled, what a replica needs in order to do without it.
 *
 * @param holders the replicas that have its files
 * @param shownBy the replicas whose queries have seen its rows, which must never lack them again
 * @param recipe how the part was made, if it was merged or mutated
 * @param displaced the parts that a REPLACE removed in favour of it
 * @param siblings all the parts of its change, if there were several, which become visible together
 * @param isSettled whether every present member has shown it at some time, after which the last three are forgotten
 * @param spares of a settled part: those among the parts that went into it which an evicted member may have
 * @param predatesEviction whether it was known when a member was evicted, which may therefore have it
 */
public record Lineage(
        TreePSet<String> holders,
        TreePSet<String> shownBy,
        Optional<Recipe> recipe,
        List<CommittedPart> displaced,
        List<PartName> siblings,
        boolean isSettled,
        List<CommittedPart> spares,
        boolean predatesEviction) {
    /** Returns the parts that are served in its place until it is there. */
    public List<CommittedPart> sources() {
        return recipe.map(Recipe::sources).orElse(isSettled ? spares : displaced);
    }

    Lineage withReplicas(TreePSet<String> newHolders, TreePSet<String> newShownBy) {
        return new Lineage(newHolders, newShownBy, recipe, displaced, siblings, isSettled, spares, predatesEviction);
    }

    /** Returns the sources whose rows it has, which those that it displaced are not. */
    List<CommittedPart> ingredients() {
        return displaced.isEmpty() ? sources() : List.of();
    }

    Lineage settled(List<CommittedPart> kept) {
        return new Lineage(holders, shownBy, Optional.empty(), List.of(), List.of(), true, kept, predatesEviction);
    }

    Lineage atEviction() {
        return new Lineage(holders, shownBy, recipe, displaced, siblings, isSettled, spares, true);
    }

    static Lineage read(ByteReader in) {
        return new Lineage(
                TreePSet.from(in.readList(in::readString)),
                TreePSet.from(in.readList(in::readString)),
                in.readOptional(() -> Recipe.read(in)),
                in.readList(() -> CommittedPart.read(in)),
                List.of(),
                in.readBoolean(),
                in.readList(() -> CommittedPart.read(in)),
                in.readBoolean());
    }

    /** Leaves out the siblings, which {@link Holdings} writes once for all of them. */
    void write(ByteWriter out) {
        out.writeList(holders, out::writeString);
        out.writeList(shownBy, out::writeString);
        out.writeOptional(recipe, known -> known.write(out));
        out.writeList(displaced, part -> part.write(out));
        out.writeBoolean(isSettled);
        out.writeList(spares, part -> part.write(out));
        out.writeBoolean(predatesEviction);
    }

    Lineage withSiblings(List<PartName> names) {
        return new Lineage(holders, shownBy, recipe, displaced, names, isSettled, spares, predatesEviction);
    }
}
