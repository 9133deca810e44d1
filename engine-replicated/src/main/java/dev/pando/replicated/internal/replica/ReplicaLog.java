package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.mergetree.internal.log.TableLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.replicated.internal.exchange.PartReceiver;
import dev.pando.replicated.internal.exchange.PartSender;
import dev.pando.replicated.internal.exchange.Peers;
import dev.pando.replicated.internal.exchange.Throttle;
import dev.pando.replicated.internal.inventory.Inventory;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.log.LogClient;
import dev.pando.replicated.internal.state.Author;
import dev.pando.replicated.internal.state.LogItem;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.Outcome;
import dev.pando.replicated.internal.state.Proposal;
import dev.pando.replicated.internal.state.SharedState;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** ReplicatedMergeTree's log: the table's changes go through ZooKeeper, and parts follow. */
public final class ReplicaLog implements TableLog {
    /** How long news of fetched parts waits for company, so that it costs a fraction of an append for each. */
    private static final Duration REPORT_DELAY = Duration.ofSeconds(5);

    /** How long a query waits for parts without which it would answer short. */
    private static final Duration REPAIR_PATIENCE = Duration.ofSeconds(5);

    private final Run run;
    private final TableRuntime runtime;
    private final ReplicaJournal journal;
    private final KeeperLog log;
    private final Follower follower;
    private final LogClient<Outcome> client;
    private final Proposer proposer;
    private final Presence presence;
    private final Membership membership;
    private final PartChecker checker;
    private final PartSender sender;
    private final StagedParts staged;
    private final PartObtainer obtainer;
    private final Quorum quorum;
    private volatile Registration offer = () -> {};

    /** Opens a replica's journal and parts. Nothing runs until {@link #start}. */
    public ReplicaLog(TableRuntime runtime, SharedServices node) {
        this.runtime = runtime;
        this.journal = new ReplicaJournal(runtime.environment());
        ReplicaJournal.Contents replayed = journal.replayed();
        ReplicaIdentity identity = replayed.identity();
        Seams seams = runtime.seams();
        Author author = new Author(identity.name(), seams.scheduler().randomLong());
        Run started = new Run(
                runtime, node, identity, author, new Inventory(runtime, author, replayed.state(), replayed.shown()));
        this.run = started;
        this.log = new KeeperLog(node.keeper(), identity.path(), identity.incarnation());
        this.checker = new PartChecker(run);
        this.sender = new PartSender(
                seams.disk(),
                runtime.store(),
                new Throttle(seams, () -> started.setting(MergeTreeSettings.MAX_SEND_BANDWIDTH)),
                checker::suspect);
        PartReceiver receiver = new PartReceiver(
                node.peers(),
                seams.disk(),
                runtime.operations(),
                new Throttle(seams, () -> started.setting(MergeTreeSettings.MAX_FETCH_BANDWIDTH)));
        this.staged = new StagedParts(run, receiver);
        this.obtainer = new PartObtainer(run, receiver, staged::has);
        this.follower = new Follower(run, journal, new FollowerListener());
        this.client = new LogClient<>(log, follower, seams, node.logPool());
        this.proposer = new Proposer(run, client);
        this.presence = new Presence(node, log, author, runtime.store()::notifyListeners);
        this.membership = new Membership(run, presence, proposer);
        this.quorum = new Quorum(run, presence, sender);
    }

    public ReplicaIdentity identity() {
        return run.identity();
    }

    /** Begins this run in the background, in place of the instance that its journal has under its name. */
    public Supplier<Outcome> start() {
        offer = run.node().peers().offer(identity().source(identity().name()), this::answer);
        runtime.operations().onDamage(checker::suspect);
        runtime.store().addListener(this::onView);
        onView();
        Optional<Hash128> expected = run.state().member(identity().name()).map(Member::instance);
        return proposer.submitAll(List.of(new Proposal.Start(
                        identity().instance(),
                        expected,
                        runtime.seams().transport().localAddress(),
                        Member.FORMAT_LEVEL)))
                .get(0);
    }

    /** Waits until other nodes can see that this replica is running. Returns false if the deadline came first. */
    public boolean awaitPresence(Deadline deadline) {
        return runtime.store()
                .await(
                        view -> run.state().isCurrent(run.author())
                                && run.state()
                                        .member(identity().name())
                                        .filter(presence::isActive)
                                        .isPresent(),
                        deadline);
    }

    @Override
    public Transition append(Change change) {
        return appendAll(List.of(change)).get(0).get();
    }

    @Override
    public List<Supplier<Transition>> appendAll(List<Change> changes) {
        List<Registration> offers = changes.stream()
                .map(change -> sender.offerUncommitted(change.written()))
                .toList();
        try {
            List<Supplier<Outcome>> outcomes = proposer.submitAll(
                    changes.stream().map(Proposal.Commit::new).toList());
            return IntStream.range(0, changes.size())
                    .<Supplier<Transition>>mapToObj(i -> () ->
                            during(offers.get(i), outcomes.get(i)).transition().orElseThrow())
                    .toList();
        } catch (RuntimeException e) {
            offers.forEach(Registration::close);
            throw e;
        }
    }

    @Override
    public void beforeInsert(QueryContext context) {
        proposer.awaitConnection(context);
    }

    @Override
    public boolean needsQuorum(QueryContext context) {
        if (context.get(ReplicaSettings.INSERT_QUORUM).orElse(2) < 2) {
            return false;
        }
        if (client.problem().isPresent() || quorum.countLive() < quorum.required(context)) {
            // This fails as any write does without ZooKeeper, and otherwise brings news of replicas that have just
            // started.
            refreshState();
            int live = quorum.countLive();
            if (live < quorum.required(context)) {
                throw new PandoException(
                        ErrorCode.TOO_FEW_LIVE_REPLICAS,
                        "Nothing was written: insert_quorum is %d, but %d replicas of %s are running"
                                .formatted(quorum.required(context), live, runtime.name()));
            }
        }
        return true;
    }

    @Override
    public Transition appendWithQuorum(Change insert, QueryContext context) {
        if (!run.state().isCurrent(run.author())) {
            // This run's start is not in the log yet, and peers would take its attempt for that of one which has ended.
            refreshState();
        }
        try {
            return quorum.commit(
                    insert,
                    context,
                    action -> during(sender.offerUncommitted(insert.written()), () -> proposer.propose(action)));
        } finally {
            // Peers keep what they have staged until they hear that the attempt is over.
            client.sendRiderWithin(REPORT_DELAY);
        }
    }

    @Override
    public void refreshState() {
        proposer.propose(new Proposal.Barrier(false));
    }

    @Override
    public void beforeRead(QueryContext context) {
        if (context.get(ReplicaSettings.SELECT_SEQUENTIAL_CONSISTENCY)) {
            catchUp(Inventory.Standing::rowsThrough, ErrorCode.REPLICA_IS_NOT_IN_QUORUM, context);
        }
        if (runtime.store().view().damage().isPresent()) {
            Duration patience = Collections.min(List.of(REPAIR_PATIENCE, context.get(CoreSettings.RECEIVE_TIMEOUT)));
            runtime.store()
                    .await(
                            view -> view.damage().isEmpty(),
                            runtime.seams().clock().deadline(patience));
        }
    }

    /** Waits until this replica has come as far, by one measure, as every change that was committed before the call. */
    public void catchUp(ToLongFunction<Inventory.Standing> measure, ErrorCode whenLate, QueryContext context) {
        long index = proposer.propose(new Proposal.Barrier(false)).index();
        if (!runtime.await(view -> measure.applyAsLong(run.inventory().standing()) >= index, context)) {
            throw new PandoException(
                    whenLate,
                    "Replica %s of %s still lacks %d parts after receive_timeout; see system.replication_queue%s"
                            .formatted(
                                    identity().name(),
                                    runtime.name(),
                                    obtainer.queue().size(),
                                    obtainer.lastFailure()
                                            .map(failure -> ". " + failure.reason())
                                            .orElse("")));
        }
    }

    @Override
    public void awaitReplicas(boolean onlyActive, QueryContext context) {
        membership.awaitAll(onlyActive, context);
    }

    @Override
    public boolean choosesRewrites() {
        return presence.isChosenToMerge(run.state().members().values())
                && client.problem().isEmpty();
    }

    @Override
    public void onMergesSwitched() {
        announce();
        obtainer.trigger();
    }

    public void setStopped(ReplicaActivity activity, boolean stopped) {
        switch (activity) {
            case FETCHES -> obtainer.setFetchesStopped(stopped);
            case SENDS -> sender.setStopped(stopped);
            case PULLING -> client.setPaused(stopped);
            case QUEUES -> {
                obtainer.setQueuesStopped(stopped);
                staged.setPaused(stopped);
                run.inventory().setFrozen(stopped);
            }
        }
        onMergesSwitched();
    }

    public void pullOneEntry() {
        client.allowOneEntry();
    }

    /** Reads the entries that ZooKeeper still has, up to the last that this replica has heard of. */
    public List<LogItem> readLog() {
        return LongStream.rangeClosed(log.checkpoints().firstEntry(), log.readLastIndex())
                .mapToObj(log::read)
                .flatMap(Optional::stream)
                .flatMap(entry -> LogItem.of(entry).stream())
                .toList();
    }

    /** Returns how far behind the rows that it serves may be. One that cannot tell is as late as can be. */
    public Duration delay() {
        boolean canTell = client.isInStep()
                && runtime.store().view().damage().isEmpty()
                && run.state().position().index() + KeeperLog.READ_BATCH >= client.lastIndex();
        Optional<Instant> since = canTell ? run.inventory().standing().behindSince() : Optional.of(Instant.EPOCH);
        return since.map(time -> Duration.between(time, runtime.seams().clock().now()))
                .filter(delay -> !delay.isNegative())
                .orElse(Duration.ZERO);
    }

    public ReplicaStatus status() {
        SharedState state = run.state();
        Optional<PandoException> problem = client.problem();
        List<Member> active =
                problem.isPresent() ? List.of() : readActive(state.members().values());
        SortedMap<String, Boolean> activeByName = new TreeMap<>();
        state.members().forEach((name, member) -> activeByName.put(name, active.contains(member)));
        return new ReplicaStatus(
                choosesRewrites(),
                problem,
                state.position().index(),
                client.lastIndex(),
                follower.hasStarted()
                        && client.isInStep()
                        && run.inventory().standing().servedThrough() >= client.lastIndex(),
                delay(),
                obtainer.queue(),
                activeByName,
                state.losses(),
                obtainer.lastFailure());
    }

    /** Returns what SYSTEM RESTORE REPLICA is to do, or nothing if this replica is in good standing. */
    public Optional<Restoration> planRestore() {
        try {
            refreshState();
            return Optional.empty();
        } catch (PandoException e) {
            if (!client.hasLostHistory() && !client.isStopped()) {
                throw e;
            }
            return Optional.of(new Restoration(run));
        }
    }

    /** Asks for the sole right to bring back the rows of a part that only a lost log knew. */
    public boolean reclaim(PartName part) {
        try {
            proposer.propose(new Proposal.Reclaim(part));
            return true;
        } catch (PandoException e) {
            if (e.code() != ErrorCode.DUPLICATE_DATA_PART) {
                throw e;
            }
            return false;
        }
    }

    @Override
    public void leave(Deadline deadline) {
        try {
            membership.leave(deadline);
        } catch (PandoException e) {
            // A replica that the log no longer has can only be dropped here.
            if (!client.isStopped() && !client.hasLostHistory()) {
                throw e;
            }
        }
        membership.destroyIfDropped(log);
    }

    @Override
    public void close() {
        offer.close();
        client.close();
        presence.close();
        obtainer.close();
        staged.close();
        checker.close();
        journal.noteShown(run.inventory().shownUnreported());
        journal.close();
    }

    private List<Member> readActive(Collection<Member> members) {
        try {
            return presence.readActive(members);
        } catch (PandoException justWentAway) {
            return members.stream().filter(presence::isActive).toList();
        }
    }

    /** A peer may read a change in the log, and ask for its parts, before this replica hears that it is there. */
    private static Outcome during(Registration offer, Supplier<Outcome> commit) {
        try (offer) {
            return commit.get();
        }
    }

    private void answer(Peers.Question question, ByteReader request, OutputStream reply) throws IOException {
        switch (question) {
            case FETCH -> sender.send(request, reply);
            case CHECK -> checker.suspect(Hash128.read(request));
            case SERVES -> new DataOutputStream(reply).writeBoolean(quorum.serves(request));
            case STATE -> reply.write(run.state().encode());
            case STAGE -> {
                requireFetching();
                staged.stage(request, () -> keepAlive(reply));
                new DataOutputStream(reply).writeLong(run.author().epoch());
            }
        }
    }

    private void keepAlive(OutputStream reply) {
        requireFetching();
        try {
            reply.flush();
        } catch (IOException e) {
            throw new PandoException(ErrorCode.NETWORK_ERROR, "The writer has hung up: " + e, e);
        }
    }

    private void requireFetching() {
        if (!obtainer.mayFetch() || !follower.hasStarted() || client.isStopped()) {
            throw new PandoException(ErrorCode.ABORTED, "its fetches are stopped, or it is not running");
        }
    }

    private void announce() {
        if (!follower.hasStarted() || client.isStopped() || client.hasLostHistory()) {
            presence.announce(Presence.Wish.ABSENT);
        } else {
            presence.announce(
                    runtime.mayRewrite() && obtainer.mayFetch()
                            ? Presence.Wish.ACTIVE_AND_MERGING
                            : Presence.Wish.ACTIVE);
        }
    }

    private void onView() {
        Inventory inventory = run.inventory();
        staged.trigger();
        if (inventory.lacksParts()) {
            obtainer.trigger();
        }
        if (!follower.hasStarted() || runtime.store().isClosed()) {
            return;
        }
        if (inventory.owesReport()) {
            client.sendRiderWithin(Duration.ZERO);
        } else if (inventory.hasNews() || quorum.hasEndedUnreported()) {
            client.sendRiderWithin(REPORT_DELAY);
        }
        if (choosesRewrites()) {
            membership.evictAbsent();
        }
    }

    private final class FollowerListener implements Follower.Listener {
        @Override
        public void stop(PandoException reason) {
            client.stop(reason);
        }

        @Override
        public void onStatusChanged() {
            announce();
        }

        @Override
        public boolean isAwaited() {
            return client.isAwaited();
        }

        @Override
        public Optional<Proposal.Report> report() {
            Proposal.Report report = run.inventory().report(quorum.openAttempt(), staged::has);
            boolean isNews = Stream.of(report.shown(), report.withheld(), report.missing())
                            .anyMatch(ids -> !ids.isEmpty())
                    || run.inventory().owesReport()
                    || quorum.hasEndedUnreported();
            return isNews ? Optional.of(report) : Optional.empty();
        }
    }
}
