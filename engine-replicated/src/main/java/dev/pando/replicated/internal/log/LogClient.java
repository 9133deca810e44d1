package dev.pando.replicated.internal.log;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Follows a {@link KeeperLog} for one node, and appends its items. All requests are made by one background job, with one
 * append in flight; items that arrive meanwhile share the next.
 *
 * <p>An item is never judged before it is in the log: its outcome is what applying it at its slot gives. So a node
 * that is behind cannot take a write for a duplicate, or refuse it, on the strength of a stale state.
 *
 * @param <O> the outcome of applying an item
 */
public final class LogClient<O> implements AutoCloseable {
    /** The most bytes of items in one entry, which leaves room in the request for the rest. */
    public static final int MAX_ITEM_BYTES = Keeper.MAX_REQUEST_BYTES - 64 * 1024;

    /** How long an item waits while ZooKeeper is known to be out of reach, in case it is about to come back. */
    private static final Duration OUTAGE_GRACE = Duration.ofSeconds(3);

    private static final Duration APPEND_TIMEOUT = Duration.ofSeconds(30);
    private static final int ITEM_OVERHEAD_BYTES = 4;

    private final KeeperLog log;
    private final Machine<O> machine;
    private final Seams seams;
    private final Keeper keeper;
    private final Monitor monitor;
    private final Job job;
    private final Registration connectionListener;
    private final Runnable onTipMoved = this::markStale;
    private final AtomicBoolean isStale = new AtomicBoolean(true);

    private final Deque<Submission> queue = new ArrayDeque<>();
    private @Nullable Deadline ridersDue;
    private volatile @Nullable PandoException stopReason;
    private volatile @Nullable PandoException failure;
    private volatile boolean hasLostHistory;
    /** Used by the job alone. */
    private @Nullable Flight<Submission> flight;

    /** What the log drives. Its methods are called by the client's job, one at a time. */
    public interface Machine<O> {
        LogPosition position();

        /**
         * Applies the next entries, all or none.
         *
         * @return for each entry, an outcome for each item
         */
        List<List<O>> accept(List<LogEntry> entries);

        /** Called each time ZooKeeper is found not to have the entries that were accepted. */
        default void onLostHistory() {}

        /** Called when requests succeed again after one failed, once {@link LogClient#problem} no longer shows that. */
        default void onRecovered() {}

        /** Returns an item that nobody waits for, to go with the next append. If that loses its slot, it is asked again. */
        default Optional<byte[]> rider() {
            return Optional.empty();
        }
    }

    private record Flight<S>(LogEntry entry, List<S> submissions) {}

    public LogClient(KeeperLog log, Machine<O> machine, Seams seams, BackgroundPool pool) {
        this.log = log;
        this.machine = machine;
        this.seams = seams;
        this.keeper = seams.keeper().orElseThrow();
        this.monitor = seams.scheduler().newMonitor();
        this.job = pool.newJob("follow log", this::step);
        this.connectionListener = keeper.onConnectionChange(onTipMoved);
    }

    /** Starts following the log. */
    public void start() {
        job.trigger();
    }

    /** Queues an item. It is appended however long that takes, unless a wait for it ends first. */
    public Submission submit(byte[] item) {
        if (item.length > MAX_ITEM_BYTES) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "The change takes %d bytes, but one entry in ZooKeeper holds at most %d"
                            .formatted(item.length, MAX_ITEM_BYTES));
        }
        Submission submission = new Submission(item);
        monitor.run(() -> queue.add(submission));
        job.trigger();
        return submission;
    }

    /** Makes sure that the machine's rider is appended within {@code delay}, by itself if nothing else comes. */
    public void sendRiderWithin(Duration delay) {
        monitor.run(() -> {
            if (ridersDue == null || ridersDue.remaining().compareTo(delay) > 0) {
                ridersDue = seams.clock().deadline(delay);
            }
        });
        job.triggerAfter(delay);
    }

    /** Returns why nothing can be appended just now, if that is so. */
    public Optional<PandoException> problem() {
        return Optional.ofNullable(stopReason)
                .or(() -> Optional.ofNullable(failure))
                .or(() -> keeper.isConnected()
                        ? Optional.empty()
                        : Optional.of(
                                new PandoException(ErrorCode.KEEPER_EXCEPTION, "There is no connection to ZooKeeper")));
    }

    /** Makes no more requests, and fails waiting and later items with {@code reason}. The machine may call this. */
    public void stop(PandoException reason) {
        monitor.update(() -> stopReason = stopReason == null ? reason : stopReason);
    }

    /** Returns whether ZooKeeper was last found to lack, or contradict, the entries that this node has. */
    public boolean hasLostHistory() {
        return hasLostHistory;
    }

    public boolean isStopped() {
        return stopReason != null;
    }

    @Override
    public void close() {
        connectionListener.close();
        job.close();
        stop(new PandoException(ErrorCode.TABLE_IS_DROPPED, "The table is dropped or closed"));
    }

    private void markStale() {
        isStale.set(true);
        job.trigger();
    }

    private void step() {
        try {
            followAndAppend();
        } catch (RuntimeException | Error e) {
            failure = PandoException.from(e);
            throw e;
        }
        if (failure != null) {
            failure = null;
            machine.onRecovered();
        }
    }

    private void followAndAppend() {
        if (!isStopped() && isStale.get() && !catchUp()) {
            return;
        }
        if (isStopped()) {
            return;
        }
        if (flight == null) {
            flight = nextFlight();
        }
        Flight<Submission> current = flight;
        if (current == null) {
            return;
        }
        if (log.tryAppend(current.entry())) {
            accept(List.of(current.entry()));
        } else {
            catchUp();
            if (flight != null) {
                throw log.lostHistory("it refuses the next entry, and has none in its place");
            }
        }
        job.trigger();
    }

    /** Reads one batch of entries, and returns whether it reached the tip as it then was. */
    private boolean catchUp() {
        isStale.set(false);
        try {
            List<LogEntry> entries = log.readAfter(machine.position(), Optional.of(onTipMoved));
            hasLostHistory = false;
            accept(entries);
            if (entries.size() == KeeperLog.READ_BATCH) {
                markStale();
                return false;
            }
            return true;
        } catch (RuntimeException e) {
            isStale.set(true);
            if (e instanceof PandoException known && known.code() == ErrorCode.TABLE_IS_READ_ONLY) {
                hasLostHistory = true;
                machine.onLostHistory();
            }
            throw e;
        }
    }

    private @Nullable Flight<Submission> nextFlight() {
        List<Submission> batch = new ArrayList<>();
        int bytes = 0;
        monitor.lock();
        try {
            if (queue.isEmpty() && (ridersDue == null || !ridersDue.hasPassed())) {
                if (ridersDue != null) {
                    job.triggerAfter(ridersDue.remaining());
                }
                return null;
            }
            while (!queue.isEmpty() && (batch.isEmpty() || bytes + queue.element().item.length <= MAX_ITEM_BYTES)) {
                Submission next = queue.remove();
                next.isSent = true;
                batch.add(next);
                bytes += next.item.length + ITEM_OVERHEAD_BYTES;
            }
            ridersDue = null;
        } finally {
            monitor.unlock();
        }
        List<byte[]> items = new ArrayList<>(
                batch.stream().map(submission -> submission.item).toList());
        int room = MAX_ITEM_BYTES - bytes;
        machine.rider().filter(rider -> rider.length <= room).ifPresent(items::add);
        return items.isEmpty()
                ? null
                : new Flight<>(
                        LogEntry.after(machine.position(), seams.scheduler().randomLong(), items), batch);
    }

    private void accept(List<LogEntry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        List<List<O>> outcomes = machine.accept(entries);
        Flight<Submission> landed = flight;
        if (landed == null) {
            return;
        }
        // A flight is always for the slot after the machine's position, which the first of these entries has filled.
        boolean won = entries.get(0).position().equals(landed.entry().position());
        flight = null;
        monitor.update(() -> {
            for (int i = landed.submissions().size() - 1; i >= 0; i--) {
                Submission submission = landed.submissions().get(i);
                if (won) {
                    submission.outcome = outcomes.get(0).get(i);
                } else if (!submission.isAbandoned) {
                    submission.isSent = false;
                    queue.addFirst(submission);
                }
            }
        });
    }

    /** An item on its way into the log. */
    public final class Submission {
        private final byte[] item;
        private boolean isSent;
        private boolean isAbandoned;
        private @Nullable O outcome;

        private Submission(byte[] item) {
            this.item = item;
        }

        /**
         * Waits, for a bounded time, until this node has applied the item.
         *
         * @throws PandoException UNKNOWN_STATUS_OF_INSERT if the item may be in the log, or may still get there; with any
         *     other code, it never will
         */
        public O await() {
            Deadline deadline = seams.clock().deadline(APPEND_TIMEOUT);
            PandoException interruption = null;
            try {
                boolean isOver = false;
                while (!isOver) {
                    isOver = monitor.awaitUntil(
                                    () -> outcome != null || (isStopped() && !isSent),
                                    seams.clock().deadline(OUTAGE_GRACE))
                            || deadline.hasPassed()
                            || isStopped()
                            || (problem().isPresent() && monitor.call(() -> !isSent));
                }
            } catch (PandoException e) {
                interruption = e;
            }
            Optional<PandoException> cause = Optional.ofNullable(interruption).or(LogClient.this::problem);
            return monitor.call(() -> outcome != null ? outcome : giveUp(cause));
        }

        private O giveUp(Optional<PandoException> cause) {
            isAbandoned = true;
            queue.remove(this);
            String reason = cause.map(PandoException::reason)
                    .orElse("ZooKeeper did not take it within " + APPEND_TIMEOUT.toSeconds() + " s");
            if (isSent) {
                throw new PandoException(
                        ErrorCode.UNKNOWN_STATUS_OF_INSERT,
                        "Cannot tell whether the change was committed: " + reason,
                        cause.orElse(null));
            }
            if (cause.filter(known ->
                            known.code() == ErrorCode.TABLE_IS_DROPPED || known.code() == ErrorCode.QUERY_WAS_CANCELLED)
                    .isPresent()) {
                throw cause.get().withContext("Nothing was written");
            }
            throw new PandoException(
                    ErrorCode.TABLE_IS_READ_ONLY, "Nothing was written: " + reason, cause.orElse(null));
        }
    }
}
