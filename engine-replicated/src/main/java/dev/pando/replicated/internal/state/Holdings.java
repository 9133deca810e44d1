package dev.pando.replicated.internal.state;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.Transition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/**
 * The lineage of each active part, and of each replaced one until every member has shown a successor. For an evicted member
 * only those are kept that it may have, so the state stops growing, and its disk still counts if the others' are lost.
 */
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

    public boolean isHeldBy(Hash128 id, String replica) {
        return knows(id) && of(id).holders().contains(replica);
    }

    public Stream<Hash128> heldBy(String replica) {
        return byId.keySet().stream().filter(id -> isHeldBy(id, replica));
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

    /**
     * Records a change whose new parts {@code author} wrote.
     *
     * @param stagedOn the other replicas that have those parts already
     * @param members those that must show a part for it to settle
     */
    Holdings after(Transition transition, String author, List<String> stagedOn, Audience members) {
        if (transition.keepsFiles()) {
            return this;
        }
        Map<String, List<CommittedPart>> removed = transition.removed().stream()
                .collect(Collectors.groupingBy(CommittedPart::partitionId, TreeMap::new, Collectors.toList()));
        List<PartName> siblings = transition.added().size() > 1
                ? transition.added().stream().map(CommittedPart::partName).toList()
                : List.of();
        TreePSet<String> writer = TreePSet.singleton(author);
        Holdings next = this;
        for (CommittedPart part : transition.added()) {
            List<CommittedPart> sources = requireNonNullElse(removed.remove(part.partitionId()), List.of());
            List<CommittedPart> displaced = transition.recipe().isPresent() ? List.of() : sources;
            next = next.with(
                    part.id(),
                    new Lineage(
                            writer.plusAll(stagedOn),
                            writer,
                            transition.recipe(),
                            displaced,
                            siblings,
                            false,
                            List.of(),
                            false),
                    members);
        }
        return next.forget(removed.values().stream().flatMap(List::stream).toList());
    }

    Holdings after(Proposal.Report report, String replica, Audience members) {
        return change(
                        report.missing(),
                        lineage -> lineage.withReplicas(lineage.holders().minus(replica), lineage.shownBy()),
                        members)
                .change(
                        report.withheld(),
                        lineage -> lineage.withReplicas(lineage.holders().plus(replica), lineage.shownBy()),
                        members)
                .change(
                        report.shown(),
                        lineage -> lineage.withReplicas(
                                lineage.holders().plus(replica),
                                lineage.shownBy().plus(replica)),
                        members);
    }

    /** Forgets what a replica had, because it has left or starts again from nothing. */
    Holdings without(String replica, Audience members) {
        return change(
                byId.keySet(),
                lineage -> lineage.withReplicas(
                        lineage.holders().minus(replica), lineage.shownBy().minus(replica)),
                members);
    }

    /** Marks all that a member which is being evicted may have: it does not always say what it has fetched or rebuilt. */
    Holdings atEviction(Audience members) {
        return change(byId.keySet(), Lineage::atEviction, members);
    }

    /** Gives up a part that nobody has, and sorts the parts that it was made of into those that survive and those that do not. */
    Holdings salvage(CommittedPart part, List<CommittedPart> restored, List<CommittedPart> gone) {
        Lineage lineage = of(part.id());
        if (!lineage.holders().isEmpty()) {
            restored.add(part);
            return this;
        }
        if (lineage.recipe().isEmpty()) {
            gone.add(part);
        }
        if (lineage.ingredients().isEmpty()) {
            return forget(List.of(part));
        }
        Holdings rest = new Holdings(byId.minus(part.id()));
        for (CommittedPart source : lineage.sources()) {
            // The loss of a spare is within that of its part.
            rest = rest.salvage(source, restored, lineage.isSettled() ? new ArrayList<>() : gone);
        }
        return rest;
    }

    private Holdings change(Collection<Hash128> ids, UnaryOperator<Lineage> change, Audience members) {
        Holdings next = this;
        for (Hash128 id : ids) {
            if (next.knows(id)) {
                next = next.with(id, change.apply(next.of(id)), members);
            }
        }
        return next;
    }

    /** Sets a lineage. Once every member has shown the part and one still has it, nobody needs to know where it came from. */
    private Holdings with(Hash128 id, Lineage lineage, Audience members) {
        if (lineage.holders().isEmpty() || !lineage.shownBy().containsAll(members.present())) {
            return new Holdings(byId.plus(id, lineage));
        }
        if (lineage.shownBy().containsAll(members.members())) {
            return new Holdings(forget(lineage.sources()).byId.plus(id, lineage.settled(List.of())));
        }
        List<CommittedPart> spares = new ArrayList<>();
        return new Holdings(
                lineage.predatesEviction()
                        ? byId.plus(id, lineage)
                        : keepOnlySpares(lineage, spares).byId.plus(id, lineage.settled(spares)));
    }

    /** Forgets what a part came from, but for the nearest ingredients that an evicted member may have, and lists those. */
    private Holdings keepOnlySpares(Lineage lineage, List<CommittedPart> spares) {
        Holdings rest = forget(lineage.displaced());
        for (CommittedPart source : lineage.ingredients()) {
            if (of(source.id()).predatesEviction()) {
                spares.add(source);
            } else {
                rest = new Holdings(
                        rest.keepOnlySpares(of(source.id()), spares).byId.minus(source.id()));
            }
        }
        return rest;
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
        List<List<PartName>> families = in.readList(() -> in.readList(() -> PartName.read(in)));
        return new Holdings(TreePMap.from(in.readMap(
                () -> Hash128.read(in), () -> Lineage.read(in).withSiblings(families.get(in.readVarInt())))));
    }

    /** Writes each list of siblings once, or an insert into many partitions would take room by their square. */
    void write(ByteWriter out) {
        Map<Optional<PartName>, List<PartName>> families = new LinkedHashMap<>();
        Map<Optional<PartName>, Integer> numbers = new HashMap<>();
        for (Lineage lineage : byId.values()) {
            families.putIfAbsent(lineage.siblings().stream().findFirst(), lineage.siblings());
            numbers.putIfAbsent(lineage.siblings().stream().findFirst(), numbers.size());
        }
        out.writeList(families.values(), names -> out.writeList(names, name -> name.write(out)));
        out.writeMap(byId, id -> id.write(out), lineage -> {
            lineage.write(out);
            out.writeVarLong(
                    requireNonNull(numbers.get(lineage.siblings().stream().findFirst())));
        });
    }
}
