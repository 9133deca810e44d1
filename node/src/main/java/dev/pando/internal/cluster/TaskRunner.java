package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryControl;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Seams;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs this node's tasks from one incarnation of the log, in order and once each. One thread uses it at a time. */
final class TaskRunner {
    private static final Logger LOG = LoggerFactory.getLogger(TaskRunner.class);

    /** How long a replica holds later tasks back for another replica that has claimed this one. */
    private static final Duration CLAIM_PATIENCE = Duration.ofMinutes(3);

    /** How long the initiator has to append all results at once, before each host races to append its own. */
    private static final Duration RESULT_DELAY = Duration.ofSeconds(2);

    private final Surroundings node;
    private final Clock clock;
    private final TaskLog log;
    private final TaskBoard board;
    private final Address self;
    private TaskBookmark bookmark;
    private @Nullable Deadline patience;

    /**
     * What a runner takes from its node.
     *
     * @param lifetime cancels the task that is running when the node closes
     * @param job what calls {@link #runNext}
     */
    record Surroundings(
            Seams seams,
            Path bookmarkPath,
            ClusterTask.Executor executor,
            QueryControl lifetime,
            Job job,
            Consumer<String> warn) {}

    TaskRunner(Surroundings node, TaskLog log, TaskBookmark bookmark, Address self) {
        this.node = node;
        this.clock = node.seams().clock();
        this.log = log;
        this.board = log.board();
        this.bookmark = bookmark;
        this.self = self;
    }

    void runNext() {
        // Short of the tip, a task's result or its claim may be still to come.
        if (!log.client().isInStep()) {
            return;
        }
        board.forgetRecorded();
        if (!board.unrecorded().isEmpty()) {
            log.client().sendRiderWithin(RESULT_DELAY);
        }
        long gap = board.gapOf(self);
        if (gap > 0) {
            reportGap(gap);
        } else {
            board.next().ifPresent(queued -> run(queued).ifPresent(result -> end(queued, result)));
        }
    }

    /** The statements that are left were written for the tables as the trimmed ones left them, and could do harm. */
    private void reportGap(long missed) {
        String reason =
                ("%s was away for over %d ON CLUSTER statements. %d were trimmed before it had run them, so it has skipped"
                                + " the others that waited too. Compare its tables with another host's")
                        .formatted(self, TaskQueue.MOST_UNFINISHED, missed);
        LOG.error("{}", reason);
        node.warn().accept(reason);
        log.append(TaskItems.gap(self, failure(reason)));
    }

    /** Returns the task's result here, or nothing if it is still to come. */
    private Optional<HostResult> run(QueuedTask queued) {
        if (queued.number() <= bookmark.ended()) {
            return revisit(queued);
        }
        Optional<ReplicatedTable> table;
        try {
            table = node.executor().replicatedTableOf(queued.task());
        } catch (PandoException e) {
            return Optional.of(HostResult.failed(clock, e));
        }
        return table.isPresent() ? runOnReplica(queued, table.get()) : execute(queued);
    }

    /** A task from before the bookmark has no result if ZooKeeper's reply was stale, or its data was put back from a backup. */
    private Optional<HostResult> revisit(QueuedTask queued) {
        log.append(TaskItems.results(self, Map.of()));
        if (board.next()
                .filter(next -> next.task().id().equals(queued.task().id()))
                .isEmpty()) {
            return Optional.empty();
        }
        if (!queued.task().issuedAt().isAfter(bookmark.latest())) {
            return Optional.of(
                    failure("This host has run this statement, or later ones, but ZooKeeper has no record of that"));
        }
        bookmark = new TaskBookmark(
                log.incarnation(), queued.number() - 1, queued.number() - 1, bookmark.latest(), board.unrecorded());
        return run(queued);
    }

    private Optional<HostResult> runOnReplica(QueuedTask queued, ReplicatedTable table) {
        Hash128 id = queued.task().id();
        String path = table.zooKeeperPath();
        Address claimant = queued.claims().get(path);
        if (claimant == null) {
            // The append brings this task up again.
            log.append(TaskItems.claim(id, path, self));
            return Optional.empty();
        }
        Optional<HostResult> theirs = queued.resultOf(claimant);
        if (theirs.isPresent()) {
            return theirs.get().status() == 0 ? Optional.of(HostResult.of(clock, table::pullLog)) : theirs;
        }
        if (queued.givenUp().contains(path)) {
            return Optional.of(failure(
                    "%s took the statement for all replicas, and did not finish within %d s. It may or may not have been applied"
                            .formatted(claimant, CLAIM_PATIENCE.toSeconds())));
        }
        if (claimant.isSameAs(self)) {
            return execute(queued);
        }
        patience = patience == null ? clock.deadline(CLAIM_PATIENCE) : patience;
        if (patience.hasPassed()) {
            // Should the claimant come back, it must not run this after the later tasks that are about to run here.
            log.append(TaskItems.giveUp(id, path));
        } else {
            node.job().triggerAfter(patience.remaining());
        }
        return Optional.empty();
    }

    private Optional<HostResult> execute(QueuedTask queued) {
        ClusterTask task = queued.task();
        if (queued.number() == bookmark.begun() && !node.executor().isRepeatable(task)) {
            String reason = "%s stopped while it was running this statement, which may or may not have been applied"
                    .formatted(self);
            LOG.warn("{}: task {}", reason, queued.number());
            node.warn().accept(reason + ": " + task.sql());
            return Optional.of(failure(reason));
        }
        TaskBookmark begun = new TaskBookmark(
                log.incarnation(), queued.number(), bookmark.ended(), bookmark.latest(), board.unrecorded());
        begun.write(node.seams().disk(), node.bookmarkPath());
        bookmark = begun;
        HostResult result = HostResult.of(
                clock, () -> node.executor().execute(task, node.lifetime().newChild()));
        return node.lifetime().isCancelled() && result.status() != 0 ? Optional.empty() : Optional.of(result);
    }

    private void end(QueuedTask queued, HostResult result) {
        Hash128 id = queued.task().id();
        Map<Hash128, HostResult> unrecorded = board.unrecorded();
        unrecorded.put(id, result);
        long ended = Math.max(queued.number(), bookmark.ended());
        bookmark = new TaskBookmark(
                log.incarnation(),
                ended,
                ended,
                Collections.max(List.of(bookmark.latest(), queued.task().issuedAt())),
                unrecorded);
        patience = null;
        boolean isDurable = false;
        try {
            isDurable = bookmark.write(node.seams().disk(), node.bookmarkPath());
        } finally {
            board.addOwnResult(id, result);
            boolean isAwaitedByReplicas = queued.claims().values().stream().anyMatch(self::isSameAs);
            if (isAwaitedByReplicas || !isDurable) {
                log.client().sendRiderWithin(Duration.ZERO);
            }
            node.job().trigger();
        }
    }

    private HostResult failure(String reason) {
        return HostResult.failed(clock, new PandoException(ErrorCode.UNFINISHED, reason));
    }
}
