package dev.pando.replicated.internal.log;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.seam.Seams;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows a {@link KeeperLog} for one node, and appends its items. All requests are made by one background job, with one
 * append in flight; items that arrive meanwhile share the next.
 *
 * <p>An item is never judged before it is in the log: its outcome is what applying it at its slot gives. So a node that
 * is behind cannot take a write for a duplicate, or refuse it, on the strength of a stale state.
 *
 * @param <O> the outcome of applying an item
 */
public final class LogClient<O> implements AutoCloseable {
    /** The most bytes of items in one entry, which leaves room in the request for the rest. */
    public static final int MAX_ITEM_BYTES = Keeper.MAX_REQUEST_BYTES - 64 * 1024;

    private final KeeperLog log;
    private final LogMachine<O> machine;
    private final Clock clock;
    private final Scheduler scheduler;
    private final Keeper keeper;
    private final Submissions<O> submissions;
    private final Job job;
    private final Job checkpointer;
    private final Registration connectionListener;
    private final Runnable onTipMoved = this::markStale;
    private final AtomicBoolean isStale = new AtomicBoolean(true);
    private final AtomicReference<@Nullable Deadline> riderDue = new AtomicReference<>();
    private final AtomicReference<@Nullable Supplier<Checkpoint>> dueCheckpoint = new AtomicReference<>();

    /** How many more entries may be read while pulling is paused. */
    private final AtomicInteger allowance = new AtomicInteger();

    private volatile boolean isPaused;
    private volatile @Nullable PandoException failure;
    private volatile boolean hasLostHistory;
    private volatile boolean isInStep;
    private volatile long lastIndex;

    // Used by the job alone.
    private final Turns turns;
    private @Nullable Flight<O> flight;

    private record Flight<O>(LogEntry entry, List<Submissions<O>.Item> items) {}

    public LogClient(KeeperLog log, LogMachine<O> machine, Seams seams, BackgroundPool pool) {
        this.log = log;
        this.machine = machine;
        this.clock = seams.clock();
        this.scheduler = seams.scheduler();
        this.keeper = seams.keeper().orElseThrow();
        this.submissions = new Submissions<>(seams, this::problem);
        this.turns = new Turns(log, seams);
        this.job = pool.newJob("follow log", this::step);
        this.checkpointer = pool.newJob("write checkpoint", this::writeCheckpoint);
        this.connectionListener = keeper.onConnectionChange(() -> {
            isInStep = false;
            markStale();
        });
    }

    /** Starts following the log. */
    public void start() {
        job.trigger();
    }

    public Submission<O> submit(byte[] item) {
        return submitAll(List.of(item)).get(0);
    }

    /** Queues items, which get into the log in this order. */
    public List<Submission<O>> submitAll(List<byte[]> items) {
        for (byte[] item : items) {
            if (item.length > MAX_ITEM_BYTES) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "The change takes %d bytes, but one entry in ZooKeeper holds at most %d"
                                .formatted(item.length, MAX_ITEM_BYTES));
            }
        }
        List<Submission<O>> submitted = submissions.add(items);
        job.trigger();
        return submitted;
    }

    /** Makes sure that the machine's rider is appended within {@code delay}, by itself if nothing else comes. */
    public void sendRiderWithin(Duration delay) {
        Deadline deadline = clock.deadline(delay);
        Deadline earlier = riderDue.get();
        if (earlier == null || earlier.remaining().compareTo(delay) > 0) {
            riderDue.set(deadline);
            job.triggerAfter(delay);
        }
    }

    /** Stops or starts reading. A submitted item still brings all entries before it, since it needs the next slot. */
    public void setPaused(boolean paused) {
        isPaused = paused;
        allowance.set(0);
        markStale();
    }

    /** Lets a paused client read one more entry, now or when there is one. */
    public void allowOneEntry() {
        allowance.incrementAndGet();
        markStale();
    }

    /** Returns why nothing can be appended just now, if that is so. */
    public Optional<PandoException> problem() {
        return submissions
                .stopReason()
                .or(() -> Optional.ofNullable(failure))
                .or(() -> keeper.isConnected()
                        ? Optional.empty()
                        : Optional.of(
                                new PandoException(ErrorCode.KEEPER_EXCEPTION, "There is no connection to ZooKeeper")));
    }

    /** Returns whether this node has reached the tip since it last connected, and has had no failure since. */
    public boolean isInStep() {
        return isInStep && problem().isEmpty();
    }

    /** Returns whether a submitted item has no outcome yet. Only the machine may ask, while it is being called. */
    public boolean isAwaited() {
        return !submissions.isEmpty() || (flight != null && !flight.items().isEmpty());
    }

    /** Returns the index of the last entry that this node has heard of. */
    public long lastIndex() {
        return Math.max(lastIndex, machine.position().index());
    }

    /** Makes no more requests, and fails waiting and later items with {@code reason}. The machine may call this. */
    public void stop(PandoException reason) {
        submissions.stop(reason);
    }

    /** Returns whether ZooKeeper was last found to lack, or contradict, the entries that this node has. */
    public boolean hasLostHistory() {
        return hasLostHistory;
    }

    public boolean isStopped() {
        return submissions.stopReason().isPresent();
    }

    @Override
    public void close() {
        connectionListener.close();
        job.close();
        checkpointer.close();
        stop(new PandoException(ErrorCode.TABLE_IS_DROPPED, "The table is dropped or closed"));
    }

    private void markStale() {
        isStale.set(true);
        job.trigger();
    }

    private void step() {
        boolean wasInStep = isInStep;
        try {
            if (!isStopped() && (!isStale.get() || catchUp()) && !isStopped()) {
                append();
            }
        } catch (RuntimeException | Error e) {
            failure = Failures.asError(e);
            isInStep = false;
            isStale.set(true);
            if (failure.code() == ErrorCode.TABLE_IS_READ_ONLY && !isStopped()) {
                hasLostHistory = true;
                machine.onLostHistory();
            }
            throw e;
        }
        failure = null;
        hasLostHistory = false;
        if (isInStep && !wasInStep) {
            machine.onRecovered();
        }
    }

    /** Reads one batch of entries, and returns whether it reached the tip as it then was. */
    private boolean catchUp() {
        isStale.set(false);
        boolean isHeld = isPaused && flight == null && submissions.isEmpty();
        KeeperLog.Reading reading = log.readAfter(
                machine.position(), isHeld ? allowance.get() : KeeperLog.READ_BATCH, Optional.of(onTipMoved));
        lastIndex = reading.lastIndex();
        turns.onListed(reading.turns());
        if (reading.isTrimmed()) {
            jump();
        } else if (!reading.entries().isEmpty()) {
            accept(reading.entries());
        }
        if (isHeld) {
            allowance.updateAndGet(left -> Math.max(0, left - reading.entries().size()));
        }
        if (machine.position().index() >= reading.lastIndex()) {
            isInStep = true;
            return true;
        }
        isStale.set(true);
        if (!isHeld) {
            job.trigger();
        }
        return false;
    }

    private void jump() {
        Checkpoint checkpoint = log.checkpoints().readLatest();
        if (checkpoint.position().index() <= machine.position().index()) {
            throw log.lostHistory(
                    "entry %d is missing".formatted(machine.position().index() + 1));
        }
        machine.jumpTo(checkpoint);
        Flight<O> passed = flight;
        flight = null;
        if (passed != null && machine.mayHaveWritten(passed.entry().position())) {
            submissions.onUnknowable(passed.items());
        } else if (passed != null) {
            submissions.onLost(passed.items());
        }
    }

    private void append() {
        if (flight == null && !hasWork()) {
            turns.onIdle();
            return;
        }
        // A flight whose outcome is unknown is sent again at once, since its slot may be the others' next too.
        Optional<Duration> yielding = flight == null ? turns.beforeAppending(machine.position()) : Optional.empty();
        if (yielding.isPresent()) {
            job.triggerAfter(yielding.get());
            return;
        }
        Flight<O> current = flight != null ? flight : nextFlight();
        flight = current;
        if (current != null) {
            send(current);
        }
        job.trigger();
    }

    private void send(Flight<O> current) {
        KeeperLog.Appended result = log.tryAppend(current.entry(), turns.own());
        turns.onAppended(result);
        if (result == KeeperLog.Appended.WON) {
            accept(List.of(current.entry()));
            LogPosition position = machine.position();
            machine.checkpointIfDue().ifPresent(state -> {
                dueCheckpoint.set(() -> new Checkpoint(position, state.get()));
                checkpointer.trigger();
            });
        } else if (result == KeeperLog.Appended.LOST) {
            catchUp();
            if (flight != null) {
                throw log.lostHistory("it refuses the next entry, and has none in its place");
            }
        }
    }

    private boolean hasWork() {
        Deadline due = riderDue.get();
        if (due != null && !due.hasPassed()) {
            job.triggerAfter(due.remaining());
        }
        return !submissions.isEmpty() || (due != null && due.hasPassed() && !isPaused);
    }

    private @Nullable Flight<O> nextFlight() {
        riderDue.set(null);
        List<Submissions<O>.Item> batch = submissions.take();
        List<byte[]> items =
                new ArrayList<>(batch.stream().map(item -> item.bytes()).toList());
        int room = MAX_ITEM_BYTES - items.stream().mapToInt(item -> item.length).sum();
        machine.rider().filter(rider -> rider.length <= room).ifPresent(items::add);
        return items.isEmpty()
                ? null
                : new Flight<>(LogEntry.after(machine.position(), scheduler.randomLong(), items), batch);
    }

    private void accept(List<LogEntry> entries) {
        List<List<O>> outcomes = machine.accept(entries);
        Flight<O> landed = flight;
        flight = null;
        // A flight is always for the slot after the machine's position, which the first of these entries has filled.
        if (landed != null && entries.get(0).position().equals(landed.entry().position())) {
            submissions.onWon(landed.items(), outcomes.get(0));
        } else if (landed != null) {
            submissions.onLost(landed.items());
        }
    }

    /** One that fails is not tried again: the next does its work. */
    private void writeCheckpoint() {
        Supplier<Checkpoint> checkpoint = dueCheckpoint.getAndSet(null);
        if (checkpoint != null && !isStopped()) {
            log.checkpoints().add(checkpoint.get());
        }
    }
}
