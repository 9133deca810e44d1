package dev.pando.distributed.internal.outbox;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.Shard;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Probe;
import dev.pando.core.internal.seam.Seams;
import dev.pando.distributed.internal.wire.Deliveries;
import dev.pando.distributed.internal.wire.InsertHeader;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One destination's queue. A background job drains it, and so may any caller that must wait for a delivery. */
final class Sender implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);

    /** Errors in the rows themselves, which no later attempt can get past. */
    private static final Set<ErrorCode> DATA_ERRORS = Set.of(
            ErrorCode.TYPE_MISMATCH,
            ErrorCode.CANNOT_CONVERT_TYPE,
            ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT,
            ErrorCode.CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN,
            ErrorCode.UNKNOWN_ELEMENT_OF_ENUM,
            ErrorCode.TOO_LARGE_STRING_SIZE,
            ErrorCode.DECIMAL_OVERFLOW,
            ErrorCode.ILLEGAL_DIVISION,
            ErrorCode.INCORRECT_DATA,
            ErrorCode.VIOLATED_CONSTRAINT,
            ErrorCode.FUNCTION_THROW_IF_VALUE_IS_NON_ZERO,
            ErrorCode.NOT_IMPLEMENTED);

    private static final Duration WAKE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final Destination destination;
    private final OutboxDirectory files;
    private final Supplier<Cluster> cluster;
    private final Deliveries peers;
    private final ReplicaChoice choice;
    private final Job job;
    private final Probe probe;
    /** Held while a delivery is sent, so that they go in order. */
    private final Monitor sending;

    private final Monitor state;
    private final Deque<Long> waiting = new ArrayDeque<>();
    private long errorCount;
    private @Nullable PandoException lastError;
    private volatile boolean isPaused;
    private volatile boolean isClosed;

    Sender(
            Destination destination,
            OutboxDirectory files,
            Supplier<Cluster> cluster,
            Deliveries peers,
            Seams seams,
            BackgroundPool pool) {
        this.destination = destination;
        this.files = files;
        this.cluster = cluster;
        this.peers = peers;
        this.probe = seams.scheduler().probe();
        this.choice = new ReplicaChoice(seams, peers, files.choicePath(destination), files.lastRecovered());
        this.sending = seams.scheduler().newMonitor();
        this.state = seams.scheduler().newMonitor();
        this.job = pool.newJob("send", this::sendInBackground);
    }

    static boolean canNeverFit(PandoException error) {
        return DATA_ERRORS.contains(error.code()) || error.code().name().startsWith("CANNOT_PARSE_");
    }

    Destination destination() {
        return destination;
    }

    /** Returns whether this node is the destination, or one of the replicas that will do. */
    boolean isLocal() {
        return replicas().stream().anyMatch(peers::isLocal);
    }

    /** Adds a delivery that is later than all before it. */
    void add(long sequence) {
        state.run(() -> waiting.add(sequence));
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
            hasSent = state.call(() -> !waiting.isEmpty() && waiting.element() <= last) && sendNext(last);
        }
    }

    /** Forgets every delivery. */
    void clear() {
        sending.run(() -> {
            List<Long> dropped = state.call(() -> List.copyOf(waiting));
            state.run(waiting::clear);
            dropped.forEach(files::release);
        });
    }

    QueueStatus status() {
        return state.call(() ->
                new QueueStatus(destination, isPaused, waiting.size(), errorCount, Optional.ofNullable(lastError)));
    }

    @Override
    public void close() {
        isClosed = true;
        job.close();
        // A caller's delivery must not release its file once the directory has another owner.
        sending.run(() -> {});
    }

    private void sendInBackground() {
        if (!isPaused && sendNext(Long.MAX_VALUE)) {
            job.trigger();
        }
    }

    private boolean sendNext(long last) {
        return sending.call(() -> {
            long sequence = state.call(() -> waiting.isEmpty() ? -1 : waiting.element());
            if (sequence < 0 || sequence > last) {
                return false;
            }
            if (isClosed) {
                throw new PandoException(ErrorCode.TABLE_IS_DROPPED, "The table is dropped or closed");
            }
            probe.reach(Probe.Point.DELIVERY_READY);
            send(sequence);
            probe.reach(Probe.Point.DELIVERY_ACKNOWLEDGED);
            state.run(waiting::remove);
            files.release(sequence);
            return true;
        });
    }

    private void send(long sequence) {
        Optional<OutboxDirectory.Loaded> loaded = files.load(sequence, destination);
        if (loaded.isEmpty()) {
            return;
        }
        InsertHeader header = loaded.get().header();
        Consumer<Address> deliver = replica -> peers.insert(
                replica, header, loaded.get().delivery(), loaded.get().rows());
        try {
            List<Address> replicas = replicas();
            if (replicas.isEmpty()) {
                throw new PandoException(
                        ErrorCode.SHARD_HAS_NO_CONNECTIONS, "The cluster no longer has " + destination);
            }
            destination
                    .replica()
                    .ifPresentOrElse(deliver, () -> choice.deliver(replicas, header.table(), sequence, deliver));
        } catch (PandoException e) {
            state.run(() -> {
                errorCount++;
                lastError = e;
            });
            if (!canNeverFit(e)) {
                throw e;
            }
            LOG.error("{} of {} refuses a delivery for good", destination, header.table(), e);
            files.setAside(sequence, e.withContext(destination + " refuses the rows"));
        }
    }

    /** Rows reach only the shard that they were routed to, wherever its former replicas are now. */
    private List<Address> replicas() {
        List<Shard> shards = cluster.get().shards();
        List<Address> members = destination.shard() < shards.size()
                ? shards.get(destination.shard()).replicas()
                : List.of();
        return members.stream()
                .filter(member -> destination.replica().map(member::equals).orElse(true))
                .toList();
    }
}
