package dev.pando.mergetree.internal.write;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.mergetree.internal.part.Destination;
import dev.pando.mergetree.internal.part.PartWriter;
import dev.pando.mergetree.internal.part.PartitionBounds;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a part from rows that come in the order of the sorting key, in blocks of any size. */
final class SortedStreamWriter {
    private final TableSchema schema;
    private final Destination destination;
    private final PrimaryIndexBuilder index;

    /** Rows that are held back because their granule may grow. Once there has been a row, there is always one here. */
    private final List<Block> pending = new ArrayList<>();

    /** Created with the first granule, so that no rows leave no directory. */
    private @Nullable PartWriter writer;

    SortedStreamWriter(TableSchema schema, Destination destination) {
        this.schema = schema;
        this.destination = destination;
        this.index = new PrimaryIndexBuilder(schema);
    }

    /** Takes blocks that have no rows, or the definition's stored columns in the definition's order. */
    void write(List<Block> blocks) {
        if (pending.addAll(blocks.stream().filter(block -> block.rowCount() > 0).toList())) {
            flush(false);
        }
    }

    /** Returns nothing if there were no rows. */
    Optional<WrittenPart> finish(String partitionId, PartitionBounds bounds) {
        if (pending.isEmpty()) {
            return Optional.empty();
        }
        flush(true);
        return Optional.of(writer().finish(partitionId, schema.definition().version(), bounds, index.build()));
    }

    private void flush(boolean isEnd) {
        List<Column> columns = destination
                .workers()
                .map(
                        IntStream.range(0, pending.get(0).columnCount()).boxed().toList(),
                        position -> Column.concatenate(pending.stream()
                                .map(block -> block.column(position))
                                .toList()));
        Block block = new Block(columns, columns.get(0).size());
        pending.clear();

        BlockRows rows = new BlockRows(schema, block);
        Block keys = rows.evaluate(schema.sortingKey());
        List<BlockRows.Slice> granules =
                new ArrayList<>(rows.cut(IntStream.range(0, block.rowCount()).toArray()));
        if (!isEnd) {
            pending.add(block.slice(granules.remove(granules.size() - 1).firstRow(), block.rowCount()));
        }
        granules.forEach(granule -> index.add(keys, granule.firstRow()));
        if (isEnd) {
            index.add(keys, block.rowCount() - 1);
        }
        writer().write(granules);
    }

    private PartWriter writer() {
        if (writer == null) {
            writer = new PartWriter(destination, schema);
        }
        return writer;
    }
}
