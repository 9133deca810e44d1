package dev.pando.replicated.internal.inventory;

import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.PartSet;
import dev.pando.mergetree.internal.store.TableView;
import dev.pando.replicated.internal.state.Lineage;
import dev.pando.replicated.internal.state.SharedState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out which parts a replica serves: the active ones that it has, and in place of each that it lacks, whatever it
 * has of that part's sources. It looks only at what is lacking, so a replica that is up to date pays nothing.
 */
final class ServedParts {
    private final SharedState state;
    private final String replica;
    private final Set<Hash128> local;
    private final Set<Hash128> shownUnreported;

    /** Parts that are here, but would show some rows of a change whose other rows are not. */
    private final Set<Hash128> withheld = new HashSet<>();

    private final Set<Hash128> standIns = new HashSet<>();
    private final Set<Hash128> passedOver = new HashSet<>();

    /** Parts of a REPLACE that are not served, so that the parts which it removed still are. */
    private final List<CommittedPart> replacements = new ArrayList<>();

    private PartSet served;
    private @Nullable CommittedPart vanished;

    /** Takes the parts that this replica has shown without the log knowing it, which count as reported. */
    ServedParts(
            SharedState state,
            String replica,
            Set<Hash128> local,
            Set<Hash128> shownUnreported,
            Collection<CommittedPart> lacking) {
        this.state = state;
        this.replica = replica;
        this.local = local;
        this.shownUnreported = shownUnreported;
        this.served = state.table().parts();
        Deque<CommittedPart> unserved = new ArrayDeque<>(lacking);
        for (CommittedPart part : lacking) {
            served = served.without(part.partName());
        }
        Map<PartName, List<PartName>> families = new LinkedHashMap<>();
        do {
            while (!unserved.isEmpty()) {
                fallBackToSources(unserved.pop(), unserved, families);
            }
            families.values().forEach(siblings -> withhold(siblings, unserved));
        } while (!unserved.isEmpty());
        replacements.stream().filter(this::isOvertaken).findFirst().ifPresent(part -> vanished = part);
    }

    TableView view() {
        return new TableView(
                state.table(),
                served,
                Optional.ofNullable(vanished)
                        .map(part -> "Replica %s lacks part %s, and would answer short until it is fetched"
                                .formatted(replica, part)));
    }

    /** Returns whether a replaced part is needed in place of its successor. */
    boolean standsIn(Hash128 id) {
        return standIns.contains(id);
    }

    /** Returns whether a part is not served, though it is active or would stand in for one that is. */
    boolean isPassedOver(Hash128 id) {
        return passedOver.contains(id);
    }

    boolean isWithheld(Hash128 id) {
        return withheld.contains(id);
    }

    private void fallBackToSources(
            CommittedPart part, Deque<CommittedPart> unserved, Map<PartName, List<PartName>> families) {
        passedOver.add(part.id());
        Lineage lineage = state.holdings().of(part.id());
        // Nothing can stand in for a settled part, since what it was made of is forgotten.
        if (!local.contains(part.id()) && (lineage.isSettled() || hasShown(part))) {
            vanished = part;
        }
        if (!lineage.displaced().isEmpty()) {
            replacements.add(part);
        }
        if (!lineage.siblings().isEmpty()) {
            families.putIfAbsent(lineage.siblings().get(0), lineage.siblings());
        }
        for (CommittedPart source : lineage.sources()) {
            if (local.contains(source.id())) {
                standIns.add(source.id());
                served = served.with(source);
            } else {
                unserved.add(source);
            }
        }
    }

    private void withhold(List<PartName> siblings, Deque<CommittedPart> unserved) {
        for (PartName sibling : siblings) {
            // Rows never vanish once shown.
            served.covering(sibling).filter(part -> !hasShown(part)).ifPresent(part -> {
                withheld.add(part.id());
                served = served.without(part.partName());
                unserved.add(part);
            });
        }
    }

    /** Rows from before and after a REPLACE were never in the table together, and a retried insert may be among both. */
    private boolean isOvertaken(CommittedPart replacement) {
        PartName name = replacement.partName();
        List<PartName> neighbours = served.inPartition(name.partitionId()).stream()
                .map(CommittedPart::partName)
                .toList();
        return neighbours.stream().anyMatch(other -> other.maxBlock() < name.minBlock())
                && neighbours.stream().anyMatch(other -> other.minBlock() > name.maxBlock());
    }

    private boolean hasShown(CommittedPart part) {
        return shownUnreported.contains(part.id())
                || state.holdings().of(part.id()).shownBy().contains(replica);
    }
}
