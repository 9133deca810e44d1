package dev.pando.replicated.internal.replica;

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

    /** Parts that are here, but would show some rows of an insert whose other rows are not. */
    private final Map<Hash128, CommittedPart> withheld = new LinkedHashMap<>();

    private final Set<Hash128> standIns = new HashSet<>();
    private PartSet served;
    private @Nullable CommittedPart vanished;

    ServedParts(SharedState state, String replica, Set<Hash128> local, Collection<CommittedPart> lacking) {
        this.state = state;
        this.replica = replica;
        this.local = local;
        this.served = state.table().parts();
        Deque<CommittedPart> unserved = new ArrayDeque<>(lacking);
        for (CommittedPart part : lacking) {
            served = served.without(part.partName());
        }
        List<CommittedPart> gaps = new ArrayList<>();
        do {
            while (!unserved.isEmpty()) {
                fallBackToSources(unserved.pop(), unserved, gaps);
            }
            gaps.forEach(gap -> withholdSiblings(gap, unserved));
        } while (!unserved.isEmpty());
    }

    TableView view() {
        return new TableView(
                state.table(),
                served,
                Optional.ofNullable(vanished)
                        .map(part -> "Part %s is missing from the disk of replica %s, and is not fetched again yet"
                                .formatted(part, replica)));
    }

    /** Returns whether a replaced part is needed in place of its successor. */
    boolean standsIn(Hash128 id) {
        return standIns.contains(id);
    }

    boolean isWithheld(Hash128 id) {
        return withheld.containsKey(id);
    }

    private void fallBackToSources(CommittedPart part, Deque<CommittedPart> unserved, List<CommittedPart> gaps) {
        Lineage lineage = state.holdings().of(part.id());
        if (!local.contains(part.id()) && lineage.holders().contains(replica)) {
            vanished = part;
        }
        if (!lineage.siblings().isEmpty()) {
            gaps.add(part);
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

    private void withholdSiblings(CommittedPart gap, Deque<CommittedPart> unserved) {
        for (PartName sibling : state.holdings().of(gap.id()).siblings()) {
            // A part that this replica has reported is one that it has shown, and rows never vanish once shown.
            served.covering(sibling)
                    .filter(part -> !state.holdings().of(part.id()).holders().contains(replica))
                    .ifPresent(part -> {
                        withheld.put(part.id(), part);
                        served = served.without(part.partName());
                        unserved.add(part);
                    });
        }
    }
}
