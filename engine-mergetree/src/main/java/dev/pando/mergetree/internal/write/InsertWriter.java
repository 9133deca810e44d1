package dev.pando.mergetree.internal.write;

import dev.pando.core.column.Block;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.mergetree.internal.part.Destination;
import dev.pando.mergetree.internal.part.PartWriter;
import dev.pando.mergetree.internal.part.PartitionBounds;
import dev.pando.mergetree.internal.schema.PartitionIds;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Splits the block of an insert by partition, and sorts each share into a part. */
public final class InsertWriter {
    /** With this many parts to share out, threads take whole parts instead of the columns of one. */
    private static final int PARTS_PER_THREAD = 4;

    private final TableSchema schema;
    private final BlockRows rows;
    private final Block partitionKey;
    private final Block sortingKey;
    private final List<int[]> partitions;

    /**
     * Does all that can refuse the block, before anything is written.
     *
     * @param mostPartitions 0 for no limit
     */
    public InsertWriter(TableSchema schema, Block block, long mostPartitions) {
        this.schema = schema;
        this.rows = new BlockRows(schema, block);
        this.partitionKey = rows.evaluate(schema.partitionKey());
        this.partitions = Partitioner.split(partitionKey, mostPartitions);
        this.sortingKey = rows.evaluate(schema.sortingKey());
    }

    /** Returns how many parts the block makes. */
    public int partCount() {
        return partitions.size();
    }

    public List<String> partitionIds() {
        return partitions.stream()
                .map(order -> PartitionIds.of(partitionKey.take(order, 1)))
                .toList();
    }

    /**
     * Writes the parts, which are numbered in the order that their partitions first occur.
     *
     * @param destinations gives the destination of a part, from its number and the workers that it may use
     */
    public List<WrittenPart> write(Workers workers, BiFunction<Integer, Workers, Destination> destinations) {
        List<Integer> parts = IntStream.range(0, partCount()).boxed().toList();
        List<PartitionBounds> bounds = workers.map(parts, this::sort);
        if (parts.size() >= PARTS_PER_THREAD * workers.threads()) {
            Workers alone = workers.limitedTo(1);
            return workers.map(
                    parts, part -> write(partitions.get(part), bounds.get(part), destinations.apply(part, alone)));
        }
        return parts.stream()
                .map(part -> write(partitions.get(part), bounds.get(part), destinations.apply(part, workers)))
                .toList();
    }

    private PartitionBounds sort(int part) {
        int[] order = partitions.get(part);
        PartitionBounds bounds = new PartitionBounds(
                partitionKey.take(order, 1),
                PartitionBounds.extremesOf(
                        schema.partitionKey().inputs().stream()
                                .map(rows::column)
                                .toList(),
                        order));
        RowSorter.sort(sortingKey.columns().stream().map(SortKey::ascending).toList(), order);
        return bounds;
    }

    private WrittenPart write(int[] order, PartitionBounds bounds, Destination destination) {
        List<BlockRows.Slice> granules = rows.cut(order);
        PrimaryIndexBuilder index = new PrimaryIndexBuilder(schema);
        granules.forEach(granule -> index.add(sortingKey, granule.firstRow()));
        index.add(sortingKey, order[order.length - 1]);

        PartWriter writer = new PartWriter(destination, schema);
        writer.write(granules);
        return writer.finish(
                PartitionIds.of(bounds.value()), schema.definition().version(), bounds, index.build());
    }
}
