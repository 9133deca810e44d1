package dev.pando.replicated.internal.state;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.Transition;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/** The lineage of each active part, and of each replaced one until every member holds a successor. */
public final class Holdings {
    static final Holdings NONE = new Holdings(TreePMap.empty());

    private final TreePMap<Hash128, Lineage> byId;

    private Holdings(TreePMap<Hash128, Lineage> byId) {
        this.byId = byId;
    }

    public boolean knows(Hash128 id) {
        return byId.containsKey(id);
    }

    public Lineage of(Hash128 id) {
        return requireNonNull(byId.get(id), () -> "No lineage is kept for " + id);
    }

    /** Returns whether some replica other than {@code replica} has the part, or has what it takes to make it. */
    public boolean survivesWithout(CommittedPart part, String replica) {
        Lineage lineage = of(part.id());
        return !lineage.holders().minus(replica).isEmpty()
                || (lineage.recipe().isPresent()
                        && lineage.sources().stream().allMatch(source -> survivesWithout(source, replica)));
    }

    Stream<CommittedPart> replacedParts() {
        return byId.values().stream().flatMap(lineage -> lineage.sources().stream());
    }

    /** Records a change whose new parts {@code author} wrote. */
    Holdings after(Transition transition, String author, Set<String> members) {
        if (transition.keepsFiles()) {
            return this;
        }
        Holdings next = transition.recipe().isPresent() ? this : forget(transition.removed());
        List<PartName> siblings = transition.added().size() > 1
                ? transition.added().stream().map(CommittedPart::partName).toList()
                : List.of();
        for (CommittedPart part : transition.added()) {
            next = next.with(
                    part.id(), new Lineage(TreePSet.singleton(author), transition.recipe(), siblings), members);
        }
        return next;
    }

    Holdings withHolder(String replica, List<Hash128> ids, Set<String> members) {
        Holdings next = this;
        for (Hash128 id : ids) {
            if (next.knows(id)) {
                next = next.with(
                        id, next.of(id).withHolders(next.of(id).holders().plus(replica)), members);
            }
        }
        return next;
    }

    Holdings withoutHolder(String replica, Set<String> members) {
        Holdings next = this;
        for (Hash128 id : byId.keySet()) {
            if (next.knows(id)) {
                next = next.with(
                        id, next.of(id).withHolders(next.of(id).holders().minus(replica)), members);
            }
        }
        return next;
    }

    /** Sets a lineage. Once every member holds the part, nobody needs to know where it came from. */
    private Holdings with(Hash128 id, Lineage lineage, Set<String> members) {
        if (!lineage.holders().containsAll(members)) {
            return new Holdings(byId.plus(id, lineage));
        }
        return new Holdings(
                forget(lineage.sources()).byId.plus(id, new Lineage(lineage.holders(), Optional.empty(), List.of())));
    }

    private Holdings forget(List<CommittedPart> parts) {
        TreePMap<Hash128, Lineage> rest = byId;
        Deque<CommittedPart> remaining = new ArrayDeque<>(parts);
        while (!remaining.isEmpty()) {
            Hash128 id = remaining.pop().id();
            remaining.addAll(of(id).sources());
            rest = rest.minus(id);
        }
        return new Holdings(rest);
    }

    static Holdings read(ByteReader in) {
        return new Holdings(TreePMap.from(in.readMap(() -> Hash128.read(in), () -> Lineage.read(in))));
    }

    void write(ByteWriter out) {
        out.writeMap(byId, id -> id.write(out), lineage -> lineage.write(out));
    }
}
