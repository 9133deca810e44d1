package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.query.internal.group.Aggregator;
import dev.pando.query.internal.group.Batch;
import dev.pando.query.internal.group.Partitioning;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Groups that all threads add to, in {@linkplain Partitioning partitions} that each have a lock. If memory runs short they
 * go to disk, and each partition is put together again when it is taken.
 */
final class SharedGroups {
    private final Supplier<Aggregator> newTable;
    private final Workspace workspace;
    private final List<Partition> partitions;
    private final AtomicLong bytes = new AtomicLong();

    private static final class Partition {
        final Monitor lock;
        final MemoryAccount.Reservation memory;
        final List<SpillFile.Extent> spilled = new ArrayList<>();

        @Nullable
        Aggregator table;

        Partition(Workspace workspace) {
            lock = workspace.context().workers().scheduler().newMonitor();
            memory = workspace.reserve();
        }
    }

    SharedGroups(Supplier<Aggregator> newTable, Workspace workspace) {
        this.newTable = newTable;
        this.workspace = workspace;
        this.partitions = Stream.generate(() -> new Partition(workspace))
                .limit(Partitioning.COUNT)
                .toList();
    }

    long byteSize() {
        return bytes.get();
    }

    boolean hasSpilled() {
        return partitions.stream().anyMatch(partition -> !partition.spilled.isEmpty());
    }

    /** Changes one partition's table under its lock. */
    void update(int index, Consumer<Aggregator> change) {
        workspace.context().checkNotCancelled();
        Partition partition = partitions.get(index);
        partition.lock.run(() -> {
            Aggregator table = partition.table == null ? newTable.get() : partition.table;
            partition.table = table;
            change.accept(table);
            count(partition, table.byteSize());
        });
    }

    /** Merges all groups of a thread's own table, which is not used again. */
    void absorb(Aggregator own) {
        Block keys = own.keys();
        updateEach(keys, (table, groups) -> table.absorb(own, keys, groups));
    }

    /** Changes the table of each partition that has some of the keys, given their rows. */
    void updateEach(Block keys, BiConsumer<Aggregator, int[]> change) {
        Partitioning partitioning = Partitioning.of(keys);
        for (int index = 0; index < Partitioning.COUNT; index++) {
            int[] rows = partitioning.rows(index);
            if (rows.length > 0) {
                update(index, table -> change.accept(table, rows));
            }
        }
    }

    /** Moves all groups to one new file. */
    void spill() {
        List<Partition> owners = new ArrayList<>();
        Iterator<Partition> remaining = partitions.iterator();
        List<SpillFile.Extent> extents = workspace.spill(BlockReader.chain(() -> {
            if (!remaining.hasNext()) {
                return null;
            }
            Partition partition = remaining.next();
            Aggregator table = remove(partition);
            return table == null
                    ? () -> null
                    : BlockReader.ofRanges(table.size(), (from, to) -> {
                        owners.add(partition);
                        return table.states(from, to);
                    });
        }));
        for (int i = 0; i < extents.size(); i++) {
            Partition owner = owners.get(i);
            SpillFile.Extent extent = extents.get(i);
            owner.lock.run(() -> owner.spilled.add(extent));
        }
    }

    /** Hands over all that a partition has, once nothing more is added, and counts it in {@code memory} instead. */
    Aggregator take(int index, MemoryAccount.Reservation memory) {
        Partition partition = partitions.get(index);
        Aggregator latest = remove(partition);
        if (latest != null && partition.spilled.isEmpty()) {
            return latest;
        }
        Aggregator table = newTable.get();
        for (SpillFile.Extent extent : partition.spilled) {
            workspace.context().checkNotCancelled();
            table.merge(Batch.of(extent.read()));
            memory.resize(table.byteSize());
        }
        if (latest != null) {
            table.absorb(latest);
        }
        return table;
    }

    private @Nullable Aggregator remove(Partition partition) {
        partition.lock.lock();
        try {
            Aggregator table = partition.table;
            partition.table = null;
            count(partition, 0);
            return table;
        } finally {
            partition.lock.unlock();
        }
    }

    private void count(Partition partition, long size) {
        long before = partition.memory.bytes();
        partition.memory.resize(size);
        bytes.addAndGet(size - before);
    }
}
