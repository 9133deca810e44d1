package dev.pando.replicated.internal.log;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The items that wait to be appended, and the callers that wait for them. Any thread may use it. */
final class Submissions<O> {
    /** How long an item waits while ZooKeeper is known to be out of reach, in case it is about to come back. */
    private static final Duration OUTAGE_GRACE = Duration.ofSeconds(3);

    private static final Duration APPEND_TIMEOUT = Duration.ofSeconds(30);
    private static final int ITEM_OVERHEAD_BYTES = 4;

    private final Clock clock;
    private final Monitor monitor;
    private final Supplier<Optional<PandoException>> problem;
    private final Deque<Item> queue = new ArrayDeque<>();
    private volatile @Nullable PandoException stopReason;

    /** Takes what tells why nothing can be appended just now, which includes {@link #stopReason}. */
    Submissions(Seams seams, Supplier<Optional<PandoException>> problem) {
        this.clock = seams.clock();
        this.monitor = seams.scheduler().newMonitor();
        this.problem = problem;
    }

    /** Queues items in one step, so that they share an entry if they fit. */
    List<Submission<O>> add(List<byte[]> items) {
        List<Item> added = items.stream().map(Item::new).toList();
        monitor.run(() -> queue.addAll(added));
        return List.copyOf(added);
    }

    boolean isEmpty() {
        return monitor.call(queue::isEmpty);
    }

    /** Takes the oldest items that fit one entry. From now on they may be in the log. */
    List<Item> take() {
        return monitor.call(() -> {
            List<Item> batch = new ArrayList<>();
            for (int bytes = 0;
                    !queue.isEmpty()
                            && (batch.isEmpty()
                                    || bytes + queue.element().bytes.length <= LogClient.MAX_ITEM_BYTES); ) {
                Item next = queue.remove();
                next.isSent = true;
                batch.add(next);
                bytes += next.bytes.length + ITEM_OVERHEAD_BYTES;
            }
            return batch;
        });
    }

    void onWon(List<Item> batch, List<O> outcomes) {
        monitor.update(() -> IntStream.range(0, batch.size()).forEach(i -> batch.get(i).outcome = outcomes.get(i)));
    }

    /** Puts the items of an entry that lost its slot back at the head of the queue. */
    void onLost(List<Item> batch) {
        monitor.update(() -> {
            for (int i = batch.size() - 1; i >= 0; i--) {
                if (!batch.get(i).isAbandoned) {
                    batch.get(i).isSent = false;
                    queue.addFirst(batch.get(i));
                }
            }
        });
    }

    /** Ends the waits for items whose entry was trimmed before this node could read it. */
    void onUnknowable(List<Item> batch) {
        monitor.update(() -> batch.forEach(item -> item.isAbandoned = true));
    }

    Optional<PandoException> stopReason() {
        return Optional.ofNullable(stopReason);
    }

    void stop(PandoException reason) {
        monitor.update(() -> stopReason = stopReason == null ? reason : stopReason);
    }

    final class Item implements Submission<O> {
        private final byte[] bytes;
        private boolean isSent;
        private boolean isAbandoned;
        private @Nullable O outcome;

        private Item(byte[] bytes) {
            this.bytes = bytes;
        }

        byte[] bytes() {
            return bytes;
        }

        @Override
        public O await() {
            Deadline deadline = clock.deadline(APPEND_TIMEOUT);
            PandoException interruption = null;
            try {
                boolean isOver = false;
                while (!isOver) {
                    isOver = monitor.awaitUntil(
                                    () -> outcome != null || isAbandoned || (stopReason != null && !isSent),
                                    clock.deadline(OUTAGE_GRACE))
                            || deadline.hasPassed()
                            || stopReason != null
                            || (problem.get().isPresent() && monitor.call(() -> !isSent));
                }
            } catch (PandoException e) {
                interruption = e;
            }
            Optional<PandoException> cause = Optional.ofNullable(interruption).or(problem);
            return monitor.call(() -> outcome != null ? outcome : giveUp(cause));
        }

        private O giveUp(Optional<PandoException> cause) {
            String reason = cause.map(PandoException::reason)
                    .orElse(
                            isAbandoned
                                    ? "the log was trimmed past it"
                                    : "ZooKeeper did not take it within " + APPEND_TIMEOUT.toSeconds() + " s");
            isAbandoned = true;
            queue.remove(this);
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
