package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.log.LogPath;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.Proposal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one replica does about the others: waiting for them, evicting the long absent, and leaving them. */
final class Membership {
    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);

    /** How long DROP waits for the others to fetch what only this replica has. */
    private static final Duration HANDOVER_TIMEOUT = Duration.ofSeconds(30);

    private final Run run;
    private final Presence presence;
    private final Proposer proposer;

    /** The evictions that this run has proposed. Each names a state of its member, so once is enough. */
    private final Set<Proposal.Evict> evictions = ConcurrentHashMap.newKeySet();

    Membership(Run run, Presence presence, Proposer proposer) {
        this.run = run;
        this.presence = presence;
        this.proposer = proposer;
    }

    /** Waits until the replicas serve all that is committed: every one, or only those that are running. */
    void awaitAll(boolean onlyActive, QueryContext context) {
        long index = proposer.propose(new Proposal.Barrier(true)).index();
        long seconds = context.get(ReplicaSettings.WAIT_FOR_INACTIVE_SECONDS);
        Deadline patience =
                run.runtime().seams().clock().deadline(Duration.ofSeconds(seconds < 0 ? Integer.MAX_VALUE : seconds));
        Supplier<List<Member>> behind = () -> run.others().stream()
                .filter(member -> member.progress().servedThrough() < index
                        && (presence.isActive(member) || !(onlyActive || member.isEvicted())))
                .toList();
        boolean isInTime = run.runtime()
                .await(
                        view -> run.inventory().standing().servedThrough() >= index
                                && (behind.get().isEmpty()
                                        || (patience.hasPassed()
                                                && behind.get().stream().noneMatch(presence::isActive))),
                        context);
        List<String> names = behind.get().stream().map(Member::name).toList();
        if (!isInTime || !names.isEmpty()) {
            throw new PandoException(
                    ErrorCode.UNFINISHED,
                    "The change is committed, but replicas %s have not caught up with it; they will when they can"
                            .formatted(names.isEmpty() ? List.of(run.identity().name()) : names));
        }
    }

    /** Keeps the state from growing with every merge for the sake of a replica that is not coming back soon. */
    void evictAbsent() {
        long oldest = run.state().position().index() - run.setting(MergeTreeSettings.MAX_REPLICATED_LOGS_TO_KEEP);
        for (Member member : run.others()) {
            Proposal.Evict evict =
                    new Proposal.Evict(member.name(), member.latest().index());
            if (evict.latest() < oldest && !member.isEvicted() && !presence.isActive(member) && evictions.add(evict)) {
                var unused = proposer.submitAll(List.of(evict));
            }
        }
    }

    /** Gives running replicas the time to fetch what only this one has. Leaving is refused if they have not. */
    void leave(Deadline deadline) {
        String name = run.identity().name();
        if (!run.state().partsOnlyOn(name).isEmpty()) {
            proposer.propose(new Proposal.Barrier(true));
            boolean hasHeirs = !presence.readActive(run.others()).isEmpty();
            run.runtime()
                    .store()
                    .await(
                            view -> !hasHeirs || run.state().partsOnlyOn(name).isEmpty(),
                            run.runtime()
                                    .seams()
                                    .clock()
                                    .deadline(Collections.min(List.of(deadline.remaining(), HANDOVER_TIMEOUT))));
        }
        proposer.propose(new Proposal.Leave());
    }

    void destroyIfDropped(KeeperLog log) {
        try {
            if (run.state().isDropped()) {
                new LogPath(run.node().keeper(), log.path()).destroy(log);
            }
        } catch (PandoException e) {
            LOG.warn("Cannot remove the nodes of the dropped table {} from ZooKeeper", log.path(), e);
        }
    }
}
