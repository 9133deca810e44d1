package dev.pando.mergetree.internal.write;

import dev.pando.mergetree.internal.part.Destination;
import dev.pando.mergetree.internal.part.PartWriter;
import dev.pando.mergetree.internal.part.PartitionBounds;
import dev.pando.mergetree.internal.scan.PartView;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.util.List;
import java.util.PriorityQueue;

/** Merges sorted parts of one partition. It orders a window of rows by their keys alone, then copies the columns. */
public final class PartMerger {
    private final TableSchema schema;
    private final List<PartView> sources;
    private final Destination destination;
    private final int granuleRows;
    private final long granuleBytes;
    private final PriorityQueue<MergeCursor> cursors = new PriorityQueue<>();
    private final PrimaryIndexBuilder index;

    /** Takes views of the sources under {@code schema}, in the order that rows of equal key are to have. */
    public PartMerger(TableSchema schema, List<PartView> sources, Destination destination) {
        this.schema = schema;
        this.sources = sources;
        this.destination = destination;
        this.granuleRows = schema.granuleRows();
        this.granuleBytes = schema.granuleBytes();
        this.index = new PrimaryIndexBuilder(schema);
    }

    public WrittenPart merge() {
        for (int source = 0; source < sources.size(); source++) {
            cursors.add(new MergeCursor(source, sources.get(source), schema.sortingKey()));
        }
        PartWriter writer = new PartWriter(destination, schema);
        while (!cursors.isEmpty()) {
            MergeWindow window = new MergeWindow(schema, sources);
            while (!cursors.isEmpty() && !window.isFull()) {
                destination.checkpoint().run();
                planGranule(window);
            }
            writer.write(window.granules());
        }
        return writer.finish(
                sources.get(0).committed().partitionId(),
                schema.definition().version(),
                PartitionBounds.union(sources.stream()
                        .map(source -> source.part().partition())
                        .toList()),
                index.build());
    }

    private void planGranule(MergeWindow window) {
        index.add(cursors.element().keys(), cursors.element().row());
        long bytes = 0;
        for (int rows = 0; rows < granuleRows && bytes < granuleBytes && !cursors.isEmpty(); ) {
            MergeCursor cursor = cursors.remove();
            long rowBytes = cursor.rowBytes();
            long rowsToFill = (granuleBytes - bytes + rowBytes - 1) / rowBytes;
            int run = cursor.rowsBefore(cursors.peek(), (int) Math.min(granuleRows - rows, rowsToFill));
            window.addRun(cursor, run);
            rows += run;
            bytes += run * rowBytes;
            if (cursor.advance(run)) {
                cursors.add(cursor);
            } else if (cursors.isEmpty()) {
                index.add(cursor.keys(), cursor.row() - 1);
            }
        }
        window.endGranule();
    }
}
