package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Registration;
import dev.pando.mergetree.internal.log.TableLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.replicated.internal.exchange.PartExchange;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.log.LogClient;
import dev.pando.replicated.internal.log.LogEntry;
import dev.pando.replicated.internal.log.LogPosition;
import dev.pando.replicated.internal.state.Author;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.Outcome;
import dev.pando.replicated.internal.state.Proposal;
import dev.pando.replicated.internal.state.SharedState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** ReplicatedMergeTree's log: the table's changes go through ZooKeeper, and parts follow. */
final class ReplicaLog implements TableLog {
    private static final Logger LOG = LoggerFactory.getLogger(ReplicaLog.class);
    /** How long news of fetched parts waits for company, so that it costs a fraction of an append for each. */
    private static final Duration REPORT_DELAY = Duration.ofSeconds(1);
    /** How long DROP waits for the others to fetch what only this replica has. */
    private static final Duration HANDOVER_TIMEOUT = Duration.ofSeconds(30);

    private final TableRuntime runtime;
    private final ReplicaJournal journal;
    private final ReplicaIdentity identity;
    private final Author author;
    private final KeeperLog log;
    private final Inventory inventory;
    private final LogClient<Outcome> client;
    private final Presence presence;
    private final PartObtainer obtainer;
    private final PartExchange exchange;
    private volatile Registration offer = () -> {};
    private volatile boolean hasStarted;

    ReplicaLog(
            TableRuntime runtime,
            Keeper keeper,
            PartExchange exchange,
            BackgroundPool logPool,
            BackgroundPool fetchPool) {
        this.runtime = runtime;
        this.exchange = exchange;
        this.journal = ReplicaJournal.open(runtime.environment());
        this.identity = journal.identity();
        this.author = new Author(identity.name(), runtime.seams().scheduler().randomLong());
        this.log = new KeeperLog(keeper, identity.path(), identity.incarnation());
        this.inventory = new Inventory(runtime, author, journal.replayed());
        this.obtainer = new PartObtainer(runtime, identity, inventory, exchange, fetchPool);
        this.client = new LogClient<>(log, new Follower(), runtime.seams(), logPool);
        this.presence = new Presence(keeper, log, author, logPool, runtime.store()::notifyListeners);
    }

    ReplicaIdentity identity() {
        return identity;
    }

    /** Begins this run, in the background, in place of the instance that is {@code expected} to have the name. */
    LogClient<Outcome>.Submission start(Optional<Hash128> expected) {
        offer = exchange.offer(identity.source(identity.name()), runtime.store());
        runtime.store().addListener(this::onView);
        obtainer.trigger();
        return client.submit(encode(new Proposal.Start(
                identity.instance(), expected, runtime.seams().transport().localAddress())));
    }

    /** Waits until other nodes can see that this replica is running. Returns false if the deadline came first. */
    boolean awaitPresence(Deadline deadline) {
        return runtime.store()
                .await(
                        view -> members().stream()
                                .anyMatch(member -> member.author().equals(author) && presence.isActive(member)),
                        deadline);
    }

    @Override
    public Transition append(Change change) {
        return propose(new Proposal.Commit(change)).transition().orElseThrow();
    }

    @Override
    public void refreshState() {
        propose(new Proposal.Barrier(false));
    }

    /** Waits until this replica serves the outcome of every change that was committed before the call. */
    void catchUp(QueryContext context) {
        long index = propose(new Proposal.Barrier(false)).index();
        if (!runtime.await(view -> inventory.servedThrough() >= index, context)) {
            throw new PandoException(
                    ErrorCode.TIMEOUT_EXCEEDED,
                    "Replica %s of %s still lacks %d parts after receive_timeout%s"
                            .formatted(
                                    identity.name(),
                                    runtime.name(),
                                    obtainer.plan().size(),
                                    obtainer.lastFailure()
                                            .map(failure -> ". " + failure.reason())
                                            .orElse("")));
        }
    }

    @Override
    public void awaitAllReplicas(QueryContext context) {
        long index = propose(new Proposal.Barrier(true)).index();
        Supplier<List<String>> behind = () -> members().stream()
                .filter(member -> member.servedThrough() < index)
                .map(Member::name)
                .toList();
        if (!runtime.await(view -> behind.get().isEmpty(), context)) {
            throw new PandoException(
                    ErrorCode.UNFINISHED,
                    "The change is committed, but replicas %s have not caught up with it after receive_timeout"
                            .formatted(behind.get()));
        }
    }

    @Override
    public boolean choosesRewrites() {
        return presence.isChosenToMerge(members()) && client.problem().isEmpty();
    }

    @Override
    public void onMergesSwitched() {
        announce();
        obtainer.trigger();
    }

    void setFetchesStopped(boolean stopped) {
        obtainer.setFetchesStopped(stopped);
        announce();
    }

    ReplicaStatus status() {
        List<Optional<Recipe>> work =
                obtainer.plan().stream().map(Inventory.Step::recipe).toList();
        int fetches = (int) work.stream().filter(Optional::isEmpty).count();
        int merges = (int) work.stream()
                .flatMap(Optional::stream)
                .filter(Recipe.Merge.class::isInstance)
                .count();
        Optional<PandoException> problem = client.problem();
        return new ReplicaStatus(
                choosesRewrites(),
                problem,
                inventory.state().position().index(),
                fetches,
                merges,
                work.size() - fetches - merges,
                members().size(),
                problem.isPresent() ? 0 : presence.countActive(members()),
                obtainer.lastFailure());
    }

    @Override
    public void leave(Deadline deadline) {
        try {
            handOver(deadline);
            propose(new Proposal.Leave());
        } catch (PandoException e) {
            // A replica that the log no longer has can only be dropped here.
            if (!client.isStopped() && !client.hasLostHistory()) {
                throw e;
            }
        }
        SharedState last = inventory.state();
        try {
            if (last.isDropped()) {
                log.destroy(last.position().index());
            }
        } catch (PandoException e) {
            LOG.warn("Cannot remove the nodes of the dropped table {} from ZooKeeper", identity.path(), e);
        }
    }

    @Override
    public void close() {
        offer.close();
        client.close();
        presence.close();
        obtainer.close();
        journal.close();
    }

    /** Gives running replicas the time to fetch what only this one has. Leaving is refused if they have not. */
    private void handOver(Deadline deadline) {
        if (inventory.state().partsOnlyOn(identity.name()).isEmpty()) {
            return;
        }
        propose(new Proposal.Barrier(true));
        List<Member> running = presence.readActive(members());
        runtime.store()
                .await(
                        view -> inventory.state().partsOnlyOn(identity.name()).isEmpty() || running.size() < 2,
                        runtime.seams()
                                .clock()
                                .deadline(Collections.min(List.of(deadline.remaining(), HANDOVER_TIMEOUT))));
    }

    private Outcome propose(Proposal.Action action) {
        runtime.store().checkOpen();
        return client.submit(encode(action)).await().orThrow();
    }

    private byte[] encode(Proposal.Action action) {
        return new Proposal(author, action).encode();
    }

    private Collection<Member> members() {
        return inventory.state().members().values();
    }

    private void announce() {
        if (!hasStarted || client.isStopped()) {
            presence.announce(Presence.Wish.ABSENT);
        } else {
            presence.announce(
                    runtime.mayRewrite() && !obtainer.areFetchesStopped()
                            ? Presence.Wish.ACTIVE_AND_MERGING
                            : Presence.Wish.ACTIVE);
        }
    }

    private void onView() {
        if (inventory.lacksParts()) {
            obtainer.trigger();
        }
        if (inventory.report().isPresent()) {
            client.sendRiderWithin(inventory.owesReport() ? Duration.ZERO : REPORT_DELAY);
        }
    }

    /** Applies entries: to a copy of the state first, so that one which this version cannot read is never journaled. */
    private final class Follower implements LogClient.Machine<Outcome> {
        @Override
        public LogPosition position() {
            return inventory.state().position();
        }

        @Override
        public List<List<Outcome>> accept(List<LogEntry> entries) {
            SharedState state = inventory.state();
            List<List<Outcome>> byEntry = new ArrayList<>();
            for (LogEntry entry : entries) {
                List<Outcome> outcomes = new ArrayList<>();
                state = state.apply(entry, outcomes::add);
                byEntry.add(outcomes);
            }
            journal.append(entries, state);
            List<Outcome> all = byEntry.stream().flatMap(List::stream).toList();
            inventory.advance(state, all);
            all.stream()
                    .filter(outcome -> outcome.proposal().action() instanceof Proposal.Start
                            && outcome.proposal().author().equals(author))
                    .forEach(this::onOwnStart);
            if (hasStarted && !state.isCurrent(author)) {
                client.stop(SharedState.replaced(identity.name()));
            }
            announce();
            return byEntry;
        }

        private void onOwnStart(Outcome outcome) {
            if (outcome.refusal().isPresent()) {
                LOG.error(
                        "{} stays read-only: {}",
                        runtime.name(),
                        outcome.refusal().get().reason());
                client.stop(outcome.refusal().get());
            } else {
                hasStarted = true;
                inventory.deleteStrays();
            }
        }

        /** Merges and mutations wait while the log fails, and no entry need come to start them again. */
        @Override
        public void onRecovered() {
            runtime.store().notifyListeners();
        }

        @Override
        public Optional<byte[]> rider() {
            return hasStarted ? inventory.report().map(ReplicaLog.this::encode) : Optional.empty();
        }
    }
}
