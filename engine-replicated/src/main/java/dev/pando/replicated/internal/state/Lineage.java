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
 * Who has a part and, until every member has it, what a replica needs in order to do without it.
 *
 * @param recipe how the part was made, if it was merged or mutated
 * @param siblings all the parts of its insert, if there were several, which become visible together
 */
public record Lineage(TreePSet<String> holders, Optional<Recipe> recipe, List<PartName> siblings) {
    public List<CommittedPart> sources() {
        return recipe.map(Recipe::sources).orElse(List.of());
    }

    Lineage withHolders(TreePSet<String> newHolders) {
        return new Lineage(newHolders, recipe, siblings);
    }

    static Lineage read(ByteReader in) {
        return new Lineage(
                TreePSet.from(in.readList(in::readString)),
                in.readOptional(() -> Recipe.read(in)),
                in.readList(() -> PartName.read(in)));
    }

    void write(ByteWriter out) {
        out.writeList(holders, out::writeString);
        out.writeOptional(recipe, known -> known.write(out));
        out.writeList(siblings, sibling -> sibling.write(out));
    }
}
