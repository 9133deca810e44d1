package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.replicated.internal.log.Checkpoint;
import dev.pando.replicated.internal.log.LogEntry;
import dev.pando.replicated.internal.log.LogMachine;
import dev.pando.replicated.internal.log.LogPosition;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.Outcome;
import dev.pando.replicated.internal.state.Proposal;
import dev.pando.replicated.internal.state.SharedState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies the log to one run of a replica: to a copy of the state first, so that an entry which cannot be read is never journaled. */
final class Follower implements LogMachine<Outcome> {
    private static final Logger LOG = LoggerFactory.getLogger(Follower.class);

    private final Run run;
    private final ReplicaJournal journal;
    private final Listener listener;
    private volatile boolean hasStarted;

    /** What the follower needs of its replica. */
    interface Listener {
        /** Ends this run's use of the log. */
        void stop(PandoException reason);

        /** Called when the replica may have started, stopped, or lost or regained its history. */
        void onStatusChanged();

        Optional<Proposal.Report> report();

        /** Returns whether a statement on this node waits for the log. */
        boolean isAwaited();
    }

    Follower(Run run, ReplicaJournal journal, Listener listener) {
        this.run = run;
        this.journal = journal;
        this.listener = listener;
    }

    boolean hasStarted() {
        return hasStarted;
    }

    @Override
    public LogPosition position() {
        return run.state().position();
    }

    @Override
    public List<List<Outcome>> accept(List<LogEntry> entries) {
        List<List<Outcome>> byEntry = new ArrayList<>();
        SharedState state = run.state().applyAll(entries, byEntry);
        List<Outcome> all = byEntry.stream().flatMap(List::stream).toList();
        if (ownOutcomes(all, Proposal.Leave.class)
                .allMatch(leave -> leave.refusal().isPresent())) {
            requireStillMember(state);
        }
        journal.append(
                entries,
                state,
                listener.isAwaited()
                        || all.stream()
                                .flatMap(outcome -> outcome.transition().stream())
                                .anyMatch(transition -> transition.added().isEmpty()
                                        && !transition.removed().isEmpty()));
        long lostBefore = run.state().losses().count();
        run.inventory().advance(state, all);
        if (state.losses().count() > lostBefore) {
            LOG.error(
                    "No replica of {} has some parts any more, and their rows are lost. The latest are {}",
                    run.runtime().name(),
                    state.losses().latest());
        }
        ownOutcomes(all, Proposal.Start.class)
                .flatMap(start -> start.refusal().stream())
                .forEach(this::stop);
        if (ownOutcomes(all, Proposal.Leave.class)
                .anyMatch(leave -> leave.refusal().isEmpty())) {
            listener.stop(new PandoException(ErrorCode.TABLE_IS_DROPPED, "The table is dropped"));
        }
        onAdvanced();
        return byEntry;
    }

    @Override
    public void jumpTo(Checkpoint checkpoint) {
        SharedState state = SharedState.read(new ByteReader(checkpoint.state()));
        requireStillMember(state);
        if (!hasOwnEntries(run.identity(), run.state(), state)) {
            throw new PandoException(
                    ErrorCode.TABLE_IS_READ_ONLY,
                    "The checkpoint at %s lacks entries that this replica wrote"
                            .formatted(run.identity().path()));
        }
        journal.replaceBy(state);
        run.inventory().jumpTo(state);
        onAdvanced();
    }

    /** A checkpoint has no chain of hashes to check, but it must be past the last entry that this replica wrote. */
    static boolean hasOwnEntries(ReplicaIdentity identity, SharedState own, SharedState other) {
        return identity.memberIn(own).map(Member::latest).stream()
                .allMatch(written -> identity.memberIn(other)
                        .map(Member::latest)
                        .filter(known -> known.index() > written.index() || known.equals(written))
                        .isPresent());
    }

    @Override
    public boolean mayHaveWritten(LogPosition entry) {
        return run.state()
                .member(run.identity().name())
                .filter(member -> member.latest().index() >= entry.index())
                .isPresent();
    }

    @Override
    public Optional<Supplier<byte[]>> checkpointIfDue() {
        SharedState state = run.state();
        // The entries since the checkpoint before the last are kept, so at most twice this many.
        long interval = Math.max(1, run.setting(MergeTreeSettings.MAX_REPLICATED_LOGS_TO_KEEP) / 2);
        return state.position().index() % interval == 0 && !state.isDropped()
                ? Optional.of(state::encode)
                : Optional.empty();
    }

    @Override
    public void onLostHistory() {
        listener.onStatusChanged();
    }

    /** Merges and mutations wait while the log fails, and no entry need come to start them again. */
    @Override
    public void onRecovered() {
        listener.onStatusChanged();
        run.runtime().store().notifyListeners();
    }

    @Override
    public Optional<byte[]> rider() {
        return hasStarted
                ? listener.report().map(report -> new Proposal(run.author(), report).encode())
                : Optional.empty();
    }

    /** A replica that others have dropped stops short of that, since what follows may give up the parts that it has. */
    private void requireStillMember(SharedState next) {
        if (run.identity().memberIn(run.state()).isPresent()
                && run.identity().memberIn(next).isEmpty()) {
            PandoException reason = SharedState.replaced(run.identity().name());
            stop(reason);
            throw reason;
        }
    }

    private void onAdvanced() {
        boolean isCurrent = run.state().isCurrent(run.author());
        if (isCurrent && !hasStarted) {
            hasStarted = true;
            run.inventory().deleteStrays();
            run.runtime().store().notifyListeners();
        } else if (hasStarted && !isCurrent) {
            listener.stop(SharedState.replaced(run.identity().name()));
        }
        listener.onStatusChanged();
    }

    private void stop(PandoException reason) {
        LOG.error("{} stays read-only: {}", run.runtime().name(), reason.reason());
        listener.stop(reason);
        listener.onStatusChanged();
    }

    private Stream<Outcome> ownOutcomes(List<Outcome> outcomes, Class<? extends Proposal.Action> kind) {
        return outcomes.stream()
                .filter(outcome -> kind.isInstance(outcome.proposal().action())
                        && outcome.proposal().author().equals(run.author()));
    }
}
