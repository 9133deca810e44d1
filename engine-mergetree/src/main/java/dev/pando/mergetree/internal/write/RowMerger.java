package dev.pando.mergetree.internal.write;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.combine.Combining;
import dev.pando.mergetree.internal.combine.SortedMerge;
import dev.pando.mergetree.internal.expiry.Expiry;
import dev.pando.mergetree.internal.part.Destination;
import dev.pando.mergetree.internal.part.PartitionBounds;
import dev.pando.mergetree.internal.scan.PartView;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Merges parts whose rows may change on the way: by the engine, by DEDUPLICATE or by a TTL. Unlike {@link PartMerger},
 * it holds a granule of every column of each source.
 */
public record RowMerger(TableSchema schema, List<PartView> sources, Destination destination) {
    /** How much is written at a time, which is what threads share out. */
    private static final long BATCH_BYTES = 16 << 20;

    public static boolean isNeeded(TableSchema schema, MergeOptions options) {
        return schema.mergeMode().combinesRows() || !options.equals(MergeOptions.NONE);
    }

    /** Returns nothing if no row is left. */
    public Optional<WrittenPart> merge(MergeOptions options) {
        return write(new Combining(schema).forMerge(sorted(), options), options.expireAt());
    }

    /** Applies the TTLs, and leaves rows of equal key as they are. */
    public Optional<WrittenPart> expire(Instant now) {
        return write(sorted(), Optional.of(now));
    }

    private BlockStream sorted() {
        List<Field> fields = schema.definition().storedFields();
        return new SortedMerge(
                fields,
                sources.stream()
                        .map(source -> source.readAll(fields, destination.checkpoint()))
                        .toList(),
                schema.sortingKey());
    }

    private Optional<WrittenPart> write(BlockStream combined, Optional<Instant> expireAt) {
        BlockStream rows =
                expireAt.map(now -> new Expiry(schema, now).apply(combined)).orElse(combined);
        SortedStreamWriter writer = new SortedStreamWriter(schema, destination);
        List<Block> batch = new ArrayList<>();
        long bytes = 0;
        for (Block block = rows.next(); block != null; block = rows.next()) {
            batch.add(block);
            bytes += block.flatByteSize();
            if (bytes >= BATCH_BYTES) {
                writer.write(batch);
                batch.clear();
                bytes = 0;
            }
        }
        writer.write(batch);
        return writer.finish(
                sources.get(0).committed().partitionId(),
                PartitionBounds.union(sources.stream()
                        .map(source -> source.part().partition())
                        .toList()));
    }
}
