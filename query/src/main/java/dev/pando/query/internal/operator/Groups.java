package dev.pando.query.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.pando.core.column.Block;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.group.Aggregator;
import dev.pando.query.internal.group.Batch;
import dev.pando.query.internal.group.PartitionedRows;
import dev.pando.query.internal.group.Partitioning;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One set of groups, which threads fill through a {@link Sink} each.
 *
 * <p>A sink starts with a table of its own. Once that outgrows the cache, it sorts its rows into partitions instead, and
 * adds them to {@link SharedGroups} one partition at a time. Each such table is small, and threads have nothing to merge.
 */
final class Groups {
    private static final int MOST_OWN_GROUPS = 120_000;

    /** With this many groups to share out, large states are reason enough to partition. */
    private static final int LEAST_GROUPS_FOR_LARGE_STATES = 4 * Partitioning.COUNT;

    private static final long MOST_OWN_BYTES = 8 << 20;

    /** Larger tables are merged and finished on all threads. */
    private static final long MOST_BYTES_TO_MERGE_ALONE = 8 << 20;

    private static final long MOST_WAITING_BYTES = 512 << 20;

    /** A sink's waiting rows take no more than this part of the memory that is left. */
    private static final int WAITING_SHARE = 4;

    /** Waiting rows each hold a copy of a constant, so a block in which that takes more does not wait. */
    private static final long MOST_REPEATED_BYTES = 16 << 20;

    private final List<DataType> keyTypes;
    private final List<AggregateFunction> functions;
    private final Workspace workspace;
    private final LongPredicate shouldSpill;
    private final Monitor lock;
    private final List<Sink> sinks = new ArrayList<>();
    private final AtomicInteger finishedPartitions = new AtomicInteger();
    private @Nullable SharedGroups shared;

    /** Adds rows to a table. */
    interface Feed {
        void add(Aggregator table, Batch rows);
    }

    Groups(List<DataType> keyTypes, List<AggregateFunction> functions, Workspace workspace) {
        this.keyTypes = keyTypes;
        this.functions = functions;
        this.workspace = workspace;
        this.shouldSpill = workspace.spillRule(SpillSettings.GROUP_BY);
        this.lock = workspace.context().workers().scheduler().newMonitor();
    }

    /** Any thread may call this. */
    Sink newSink(Feed feed) {
        Sink sink = new Sink(feed);
        lock.run(() -> sinks.add(sink));
        return sink;
    }

    /** Returns from 1 to {@code limit} readers of the groups, once all rows are in the sinks. */
    List<BlockReader> readers(int limit, Function<Aggregator, BlockReader> output) {
        boolean isSmall = sinks.size() == 1
                || sinks.stream().mapToLong(sink -> sink.memory.bytes()).sum() <= MOST_BYTES_TO_MERGE_ALONE;
        if (shared == null && (keyTypes.isEmpty() || isSmall)) {
            return List.of(output.apply(mergeOwnTables()));
        }
        SharedGroups groups = shared();
        Workers workers = workspace.context().workers();
        // With fewer readers than threads, the waiting rows are added now, by all threads.
        boolean addsNow = limit < workers.threads() || groups.hasSpilled();
        workers.forEach(sinks.size(), index -> sinks.get(index).finish(addsNow));
        AtomicInteger next = new AtomicInteger();
        return Stream.generate(() -> partitionReader(groups, next, output))
                .limit(limit)
                .toList();
    }

    /** Lets go of what is left once the groups have been read. */
    void discard() {
        sinks.forEach(sink -> sink.memory.resize(0));
        sinks.clear();
    }

    private Aggregator mergeOwnTables() {
        Sink first = sinks.get(0);
        Aggregator merged = requireNonNull(first.own);
        for (Sink other : sinks.subList(1, sinks.size())) {
            workspace.context().checkNotCancelled();
            merged.absorb(requireNonNull(other.own));
            other.own = null;
            other.memory.resize(0);
            first.memory.resize(merged.byteSize());
        }
        return merged;
    }

    private BlockReader partitionReader(
            SharedGroups groups, AtomicInteger next, Function<Aggregator, BlockReader> output) {
        MemoryAccount.Reservation memory = workspace.reserve();
        List<Backlog> backlogs = sinks.stream().map(Sink::backlog).toList();
        AtomicInteger lastSize = new AtomicInteger();
        return BlockReader.chain(() -> {
            memory.resize(0);
            int partition = next.getAndIncrement();
            if (partition >= Partitioning.COUNT) {
                return null;
            }
            workspace.context().checkNotCancelled();
            Aggregator table = groups.take(partition, memory);
            // Partitions are much alike in size.
            table.expect(lastSize.get() + lastSize.get() / 16);
            backlogs.forEach(backlog -> backlog.addTo(table, partition));
            lastSize.set(table.size());
            // Not when the query closes, which another thread may do while this one reads.
            if (finishedPartitions.incrementAndGet() == Partitioning.COUNT) {
                sinks.forEach(Sink::dropWaitingRows);
            }
            memory.resize(table.byteSize());
            return output.apply(table);
        });
    }

    private static boolean hasLargeConstant(Block rows) {
        return rows.columns().stream()
                .anyMatch(column ->
                        column instanceof ConstantColumn && column.byteSize() * column.size() > MOST_REPEATED_BYTES);
    }

    private Aggregator newTable() {
        return new Aggregator(keyTypes, functions);
    }

    private SharedGroups shared() {
        return lock.call(() -> {
            if (shared == null) {
                shared = new SharedGroups(this::newTable, workspace);
            }
            return shared;
        });
    }

    /** One thread's view of a sink's waiting rows. */
    private record Backlog(PartitionedRows.Reader rows, Feed feed) {
        void addTo(Aggregator table, int partition) {
            rows.read(partition, batch -> feed.add(table, batch));
        }
    }

    /** Takes one thread's rows. */
    final class Sink {
        private final Feed feed;
        private int[] scratch = new int[0];
        private final MemoryAccount.Reservation memory = workspace.reserve();
        private @Nullable Aggregator own = newTable();
        private PartitionedRows waiting = new PartitionedRows(keyTypes, workspace.memory());

        private Sink(Feed feed) {
            this.feed = feed;
        }

        /** Keeps no reference to the rows. */
        void add(Block rows) {
            Aggregator table = own;
            if (table == null && hasLargeConstant(rows)) {
                addAtOnce(rows);
            } else if (table == null) {
                waiting.add(rows);
                memory.resize(waiting.byteSize());
            } else {
                if (scratch.length < rows.rowCount()) {
                    scratch = new int[rows.rowCount() + rows.rowCount() / 4];
                }
                feed.add(table, new Batch(rows, null, scratch));
                memory.resize(table.byteSize());
                if (keyTypes.isEmpty() || (fitsCache(table) && !shouldSpill.test(memory.bytes()))) {
                    return;
                }
                shareOwnTable();
            }
            SharedGroups groups = shared();
            if (waiting.byteSize()
                            > Math.min(MOST_WAITING_BYTES, workspace.memory().available() / WAITING_SHARE)
                    || shouldSpill.test(groups.byteSize() + waiting.byteSize())) {
                addWaitingRows();
                if (shouldSpill.test(groups.byteSize())) {
                    groups.spill();
                }
            }
        }

        private void addAtOnce(Block rows) {
            // A group must see its rows in order.
            addWaitingRows();
            Block keys = new Block(rows.columns().subList(0, keyTypes.size()), rows.rowCount());
            shared().updateEach(keys, (table, part) -> feed.add(table, Batch.of(rows.take(part, part.length))));
        }

        private boolean fitsCache(Aggregator table) {
            return table.size() < LEAST_GROUPS_FOR_LARGE_STATES
                    || (table.size() <= MOST_OWN_GROUPS && memory.bytes() <= MOST_OWN_BYTES);
        }

        private void finish(boolean addsWaitingRows) {
            shareOwnTable();
            waiting.seal();
            if (addsWaitingRows) {
                addWaitingRows();
            }
        }

        private void shareOwnTable() {
            Aggregator table = own;
            if (table != null) {
                // Most of what the states hold moves over, and must not count twice.
                memory.resize(0);
                own = null;
                shared().absorb(table);
            }
        }

        private void addWaitingRows() {
            if (waiting.byteSize() == 0) {
                return;
            }
            waiting.seal();
            SharedGroups groups = shared();
            Backlog backlog = backlog();
            // Threads start far apart, so that they seldom wait for each other.
            int first = lock.call(() -> sinks.indexOf(this) * Partitioning.COUNT / sinks.size());
            for (int i = 0; i < Partitioning.COUNT; i++) {
                int partition = (first + i) % Partitioning.COUNT;
                groups.update(partition, table -> backlog.addTo(table, partition));
                // A group can take many times the memory of the row that makes it.
                if (groups.byteSize() > SpillFile.LEAST_WORTHWHILE_BYTES && shouldSpill.test(groups.byteSize())) {
                    groups.spill();
                }
            }
            dropWaitingRows();
        }

        private void dropWaitingRows() {
            waiting.release();
            waiting = new PartitionedRows(keyTypes, workspace.memory());
            memory.resize(0);
        }

        private Backlog backlog() {
            return new Backlog(waiting.newReader(), feed);
        }
    }
}
