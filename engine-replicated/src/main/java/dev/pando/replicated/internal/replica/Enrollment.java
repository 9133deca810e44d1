package dev.pando.replicated.internal.replica;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.log.LogPath;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.Proposal;
import dev.pando.replicated.internal.state.SharedState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the journal from which a replica starts, after finding or creating the table's log and checking that it may join. */
public record Enrollment(TableEnvironment environment, SharedServices node) {
    private static final Logger LOG = LoggerFactory.getLogger(Enrollment.class);
    private static final int ATTEMPTS = 5;

    /** How long the other replicas get to tell that they have the parts of one that is being taken over. */
    private static final Duration REPORT_TIMEOUT = Duration.ofSeconds(5);

    private static final Duration REPORT_POLL = Duration.ofMillis(50);

    /**
     * The first half of CREATE.
     *
     * @param issuedAt when the statement was given, which for a host that was down may be before some ALTERs
     */
    public void enroll(String path, String name, TableState empty, Instant issuedAt) {
        LogPath place = new LogPath(node.keeper(), path);
        for (int attempt = 1; ; attempt++) {
            KeeperLog log = place.findOrCreate(
                    node.seams().scheduler(),
                    0,
                    origin -> SharedState.first(origin, empty).encode());
            try {
                SharedState state = new LogVisitor(node, log).read();
                if (state.isDropped()) {
                    place.destroy(log);
                    throw log.lostHistory("the table is being dropped");
                }
                TableDefinition shared = state.table().definition();
                boolean isAlteredSince = shared.version() > 0
                        && state.table()
                                .schemas()
                                .get(shared.version())
                                .madeAt()
                                .isAfter(issuedAt);
                ReplicaDefinitions.requireSame(empty.definition(), shared, path, isAlteredSince);
                join(log, name, Hash128.random(node.seams().scheduler()), state);
                return;
            } catch (PandoException e) {
                // The last replica of an earlier table may be removing its log under our feet.
                if (e.code() != ErrorCode.TABLE_IS_READ_ONLY || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Replaces a journal that is missing or damaged by the state in ZooKeeper. Parts that are still on disk are kept. */
    public void recover(String path, String name, Set<Hash128> partsOnDisk) {
        KeeperLog log = new LogPath(node.keeper(), path)
                .find()
                .orElseThrow(() -> new PandoException(ErrorCode.TABLE_IS_READ_ONLY, "ZooKeeper has no log at " + path));
        // An append makes sure that the state has every entry that the lost journal had.
        SharedState state = new LogVisitor(node, log).propose(new Proposal.Barrier(false));
        if (!partsOnDisk.isEmpty() && partsOnDisk.stream().noneMatch(state.holdings()::knows)) {
            throw log.lostHistory("it knows none of the parts in %s, so they may be another table's"
                    .formatted(environment.directory()));
        }
        LOG.warn("Replica {} of {} has lost its journal, and starts again from ZooKeeper", name, path);
        DurableFiles.createDirectories(node.seams().disk(), PartStore.partsDirectory(environment));
        Hash128 instance = state.member(name)
                .filter(member -> !partsOnDisk.isEmpty())
                .map(Member::instance)
                .orElseGet(() -> Hash128.random(node.seams().scheduler()));
        join(log, name, instance, state);
    }

    private void join(KeeperLog log, String name, Hash128 instance, SharedState state) {
        ReplicaIdentity identity = new ReplicaIdentity(log.path(), name, log.incarnation(), instance);
        Optional<Address> address = node.seams().transport().localAddress();
        for (Member member : state.members().values()) {
            boolean isOnThisNode = node.peers().isOnThisNode(identity.source(member.name()));
            if (member.name().equals(name)) {
                // A run that had this node's address and is not open here has ended, whatever its session says.
                boolean hasEnded =
                        !isOnThisNode && address.isPresent() && member.address().equals(address);
                if (!hasEnded
                        && !Presence.readActive(node.keeper(), log, List.of(member))
                                .isEmpty()) {
                    throw new PandoException(
                            ErrorCode.REPLICA_ALREADY_EXISTS,
                            "Replica %s of %s already exists and is running".formatted(name, log.path()));
                }
            } else if (!(address.isPresent() && member.address().isPresent()) && !isOnThisNode) {
                throw new PandoException(
                        ErrorCode.NO_ELEMENTS_IN_CONFIG,
                        "Replicas %s and %s could not exchange parts: both nodes need an HTTP port"
                                .formatted(name, member.name()));
            }
        }
        if (identity.memberIn(state).isEmpty()
                && state.member(name).isPresent()
                && !state.partsOnlyOn(name).isEmpty()) {
            awaitReports(new LogVisitor(node, log), name);
        }
        ReplicaJournal.create(environment, identity, state);
    }

    private void awaitReports(LogVisitor visitor, String name) {
        Deadline deadline = node.seams().clock().deadline(REPORT_TIMEOUT);
        for (SharedState state = visitor.propose(new Proposal.Barrier(true));
                !state.partsOnlyOn(name).isEmpty() && !deadline.hasPassed();
                state = visitor.read()) {
            node.seams().scheduler().sleep(REPORT_POLL);
        }
    }
}
