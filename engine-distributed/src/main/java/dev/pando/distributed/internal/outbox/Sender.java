package dev.pando.distributed.internal.outbox;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Probe;
import dev.pando.core.internal.seam.Seams;
import dev.pando.distributed.internal.wire.Batch;
import dev.pando.distributed.internal.wire.Refusals;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends one destination's queue. A background job drains it, and so may any caller that must wait for a delivery. */
final class Sender implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);
    private static final int MOST_DELIVERIES_IN_BATCH = 1000;

    /** How often a replica that is away is looked for, while the deliveries themselves back off. */
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(250);

    private static final Duration WAKE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final Destination destination;
    private final Route route;
    private final OutboxDirectory files;
    private final Ledger ledger;
    private final QueueReader reader;
    private final ReplicaChoice choice;
    private final Clock clock;
    private final Probe probe;
    private final Job job;
    private final Job watch;

    /** Held while a batch is sent, so that they go in order. */
    private final Monitor sending;

    private volatile QueueStatus.Errors errors = QueueStatus.Errors.NONE;
    private volatile Optional<String> warning = Optional.empty();
    /** When sending first failed, until the queue has been empty again. */
    private volatile Optional<Instant> lateSince = Optional.empty();

    private volatile boolean isFailing;
    private volatile boolean isPaused;
    private volatile boolean isClosed;

    Sender(
            Destination destination,
            Route route,
            OutboxDirectory files,
            Ledger ledger,
            Seams seams,
            BackgroundPool pool) {
        this.destination = destination;
        this.route = route;
        this.files = files;
        this.ledger = ledger;
        this.clock = seams.clock();
        this.probe = seams.scheduler().probe();
        this.sending = seams.scheduler().newMonitor();
        this.reader = new QueueReader(destination, files, ledger, this::noteError);
        this.choice = new ReplicaChoice(
                seams, route.peers(), files.choicePath(destination), ledger.lastRecoveredFor(destination));
        this.job = pool.newJob("send", this::sendInBackground);
        this.watch = pool.newJob("look for replica", this::lookForReplica);
    }

    Destination destination() {
        return destination;
    }

    /** Returns whether this node is the destination, or one of the replicas that will do. */
    boolean isLocal() {
        return route.replicasOf(destination).stream().anyMatch(route.peers()::isLocal);
    }

    /** Has the background job send what waits. After a failure that is put off, so inserts do not hammer a dead peer. */
    void wake() {
        if (job.lastFailure().isEmpty()) {
            job.trigger();
        } else {
            // The retry may be running now, and have found the queue empty.
            job.triggerAfter(WAKE_AFTER_FAILURE);
        }
    }

    void setPaused(boolean paused) {
        isPaused = paused;
        job.trigger();
    }

    /** Sends the deliveries up to {@code last} on this thread. Fails at the first that has to be tried again. */
    void sendThrough(long last) {
        boolean hasSent = true;
        while (hasSent) {
            hasSent = isShortOf(last) && sendNext(last);
        }
    }

    /** Forgets every delivery. */
    void clear() {
        sending.run(() -> ledger.skipTo(destination, ledger.of(destination).last()));
    }

    /** Returns whether a delivery up to one of these high-water marks still waits for a replica. */
    boolean owes(Address replica, Map<Hash128, Long> marks) {
        return route.replicasOf(destination).contains(replica)
                && files.read(ledger.of(destination).last().file())
                        .map(file -> marks.get(destination.queue(file.outboxId())))
                        .filter(this::isShortOf)
                        .isPresent();
    }

    /** Returns for how long this queue has had rows that it could not send. */
    Optional<Duration> delay() {
        return lateSince
                .filter(since -> isShortOf(Long.MAX_VALUE))
                .map(since -> Duration.between(since, clock.now()).abs());
    }

    QueueStatus status() {
        Backlog backlog = ledger.of(destination);
        BrokenFiles.Tally broken = files.broken().of(destination);
        return new QueueStatus(
                destination.toString(),
                isPaused,
                backlog.deliveries(),
                backlog.bytes(),
                broken.files(),
                broken.bytes(),
                errors);
    }

    /** Returns how the receiving table does not suit {@code internal_replication}, as of the last delivery. */
    Optional<String> warning() {
        return warning;
    }

    @Override
    public void close() {
        isClosed = true;
        watch.close();
        job.close();
        // A caller's delivery must not touch the files once the directory has another owner.
        sending.run(() -> {});
    }

    private boolean isShortOf(long sequence) {
        Backlog backlog = ledger.of(destination);
        return !backlog.isEmpty() && backlog.done().sequence() < sequence;
    }

    private void sendInBackground() {
        if (!isPaused && sendNext(Long.MAX_VALUE)) {
            job.trigger();
        }
    }

    private void lookForReplica() {
        if (isFailing && !isPaused && isShortOf(Long.MAX_VALUE)) {
            if (route.canReach(destination)) {
                job.trigger();
            } else {
                watch.triggerAfter(WATCH_INTERVAL);
            }
        }
    }

    private boolean sendNext(long last) {
        return sending.call(() -> {
            if (!isShortOf(last)) {
                return false;
            }
            if (isClosed) {
                throw new PandoException(ErrorCode.TABLE_IS_DROPPED, "The table is dropped or closed");
            }
            try {
                // Reading a whole batch for each attempt on a dead replica would be wasted.
                reader.next(isFailing ? 1 : MOST_DELIVERIES_IN_BATCH).ifPresent(this::send);
                isFailing = false;
                lateSince = lateSince.filter(since -> isShortOf(Long.MAX_VALUE));
                return true;
            } catch (PandoException e) {
                isFailing = true;
                lateSince = lateSince.or(() -> Optional.of(clock.now()));
                noteError(e);
                if (Refusals.isAbsence(e) || e.code() == ErrorCode.SHARD_HAS_NO_CONNECTIONS) {
                    watch.triggerAfter(WATCH_INTERVAL);
                }
                throw e;
            }
        });
    }

    private void send(QueueReader.Loaded loaded) {
        probe.reach(Probe.Point.DELIVERY_READY);
        int taken;
        try {
            taken = deliver(loaded.batch());
        } catch (PandoException e) {
            if (!Refusals.canNeverFit(e)) {
                throw e;
            }
            noteError(e);
            reader.setAside(loaded.deliveries().get(0), e.withContext(destination + " refuses the rows"));
            return;
        }
        probe.reach(Probe.Point.DELIVERY_ACKNOWLEDGED);
        ledger.finish(destination, loaded.deliveries().subList(0, taken));
    }

    private int deliver(Batch batch) {
        List<Address> replicas = route.replicasOf(destination);
        if (replicas.isEmpty()) {
            throw new PandoException(ErrorCode.SHARD_HAS_NO_CONNECTIONS, "The cluster no longer has " + destination);
        }
        ToIntFunction<Address> send = replica -> {
            Batch.Receipt receipt = route.peers().insert(replica, batch);
            noteMismatch(route.mismatch(destination, receipt.isReplicated()));
            return receipt.taken();
        };
        return destination.replica().isPresent()
                ? send.applyAsInt(replicas.get(0))
                : choice.deliver(replicas, batch, send);
    }

    private void noteMismatch(Optional<String> mismatch) {
        if (!mismatch.equals(warning)) {
            mismatch.ifPresent(message -> LOG.warn("{}", message));
            warning = mismatch;
        }
    }

    private void noteError(PandoException error) {
        errors = new QueueStatus.Errors(errors.count() + 1, Optional.of(error), clock.now());
    }
}
