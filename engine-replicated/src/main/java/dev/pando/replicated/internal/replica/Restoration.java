package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.replicated.internal.exchange.Peers;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.log.LogPath;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.Proposal;
import dev.pando.replicated.internal.state.SharedState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * SYSTEM RESTORE REPLICA for one replica. The first to run it makes a new log of the latest state that it or a running
 * peer has, and each then starts again from that log. A replica that was down at the time may have parts that the log
 * never heard of; those are set aside, never deleted.
 */
public final class Restoration {
    private static final Logger LOG = LoggerFactory.getLogger(Restoration.class);
    private static final Duration PEER_TIMEOUT = Duration.ofSeconds(10);

    private final Run run;
    private final SharedState own;
    private final KeeperLog log;
    private final SharedState shared;

    Restoration(Run run) {
        this.run = run;
        this.own = run.state();
        this.log = findOrRecreate();
        this.shared = new LogVisitor(run.node(), log).propose(new Proposal.Barrier(false));
        Hash128 incarnation = run.identity().incarnation();
        if (!log.incarnation().equals(incarnation)
                && shared.origin()
                        .filter(origin -> origin.ancestors().contains(incarnation))
                        .isEmpty()) {
            throw new PandoException(
                    ErrorCode.TABLE_IS_READ_ONLY,
                    "Another table has been created at %s. Copy this replica's rows to it with ATTACH PARTITION ... FROM"
                            .formatted(log.path()));
        }
        if (shared.member(run.identity().name()).isPresent()
                && run.identity().memberIn(shared).isEmpty()) {
            throw new PandoException(
                    ErrorCode.REPLICA_ALREADY_EXISTS,
                    "Replica %s of %s has been created again elsewhere"
                            .formatted(run.identity().name(), log.path()));
        }
    }

    /** Returns the served parts whose rows the log may lack, in order. */
    public List<PartName> partsToSetAside() {
        boolean mayBeAhead = isAhead()
                || (run.identity().memberIn(shared).isPresent()
                        && !Follower.hasOwnEntries(run.identity(), own, shared));
        boolean wasDropped = run.identity().memberIn(shared).isEmpty();
        return run.runtime().store().view().served().all().stream()
                .filter(part -> !shared.holdings().knows(part.id()))
                .filter(part -> mayBeAhead
                        || shared.losses().latest().contains(part)
                        || (wasDropped
                                && !own.holdings()
                                        .survivesWithout(part, run.identity().name())))
                .map(CommittedPart::partName)
                .toList();
    }

    /** Returns whether this replica has entries of the lost log that the new one was made without. */
    public boolean isAhead() {
        return !log.incarnation().equals(run.identity().incarnation())
                && shared.origin()
                        .filter(origin -> own.position().index() > origin.index())
                        .isPresent();
    }

    /** Makes the table's directory a replica of the new log. The table must be closed. */
    public void rewriteJournal() {
        ReplicaIdentity old = run.identity();
        ReplicaJournal.create(
                run.runtime().environment(),
                new ReplicaIdentity(old.path(), old.name(), log.incarnation(), old.instance()),
                shared);
    }

    private KeeperLog findOrRecreate() {
        LogPath path = new LogPath(run.node().keeper(), run.identity().path());
        Optional<KeeperLog> found = path.find();
        if (found.isPresent()
                && !found.get().incarnation().equals(run.identity().incarnation())) {
            return found.get();
        }
        SharedState latest = latestState();
        if (found.isPresent()) {
            if (isUsable(found.get(), latest)) {
                return found.get();
            }
            path.destroy(found.get());
        }
        return path.findOrCreate(
                run.node().seams().scheduler(),
                latest.position().index(),
                start -> latest.restoredAt(start, run.identity().incarnation()).encode());
    }

    /** A log that was rolled back, or has lost some nodes, is given up, unless replicas have gone further with it. */
    private boolean isUsable(KeeperLog found, SharedState latest) {
        // A stale read would make a sound log look as if it had been rolled back.
        found.refresh();
        try {
            return new LogVisitor(run.node(), found).read().position().index()
                    >= latest.position().index();
        } catch (PandoException e) {
            if (e.code() != ErrorCode.TABLE_IS_READ_ONLY) {
                throw e;
            }
            return false;
        }
    }

    private SharedState latestState() {
        SharedState latest = own;
        for (Member peer : run.others()) {
            try {
                SharedState state = run.ask(
                        peer,
                        Peers.Question.STATE,
                        out -> {},
                        PEER_TIMEOUT,
                        reply -> SharedState.read(new ByteReader(reply.readAllBytes())));
                latest = state.position().index() > latest.position().index() ? state : latest;
            } catch (PandoException e) {
                LOG.warn(
                        "Restoring {} without word from replica {}: {}",
                        run.runtime().name(),
                        peer.name(),
                        e.reason());
            }
        }
        return latest;
    }
}
