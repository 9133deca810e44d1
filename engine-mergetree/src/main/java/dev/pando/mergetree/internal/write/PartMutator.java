package dev.pando.mergetree.internal.write;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.type.Field;
import dev.pando.layout.Granule;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.index.Filter;
import dev.pando.mergetree.internal.index.Pruner;
import dev.pando.mergetree.internal.index.SkipPruner;
import dev.pando.mergetree.internal.layout.Granules;
import dev.pando.mergetree.internal.part.Destination;
import dev.pando.mergetree.internal.part.PartWriter;
import dev.pando.mergetree.internal.scan.LazyRows;
import dev.pando.mergetree.internal.scan.PartReader;
import dev.pando.mergetree.internal.scan.PartView;
import dev.pando.mergetree.internal.scan.VirtualColumns;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.skip.SkipIndex;
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Applies a mutation to one part. It rewrites nothing if no row matches, and only the changed columns if none goes. */
public final class PartMutator {
    /** How much is read, changed and written at a time. The granules of a batch are changed in parallel. */
    private static final int BATCH_ROWS = 128 * 1024;

    private static final int BATCH_BYTES = 24 << 20;

    private final TableSchema schema;
    private final PartView source;
    private final Destination destination;
    private final Granules granules;

    /** The commands from the first that matches a row on. */
    private final List<PrunedStep> steps = new ArrayList<>();

    /** A command, and the granules that it can match. */
    private record PrunedStep(MutationStep step, BitSet candidates) {}

    /** Takes a view of the part under {@code schema}, which is the mutation's. */
    public PartMutator(TableSchema schema, PartView source, Destination destination) {
        this.schema = schema;
        this.source = source;
        this.destination = destination;
        this.granules = source.granules();
    }

    /** Returns the new part, or the source's own files if no row matches, or nothing if no row is left. */
    public Optional<WrittenPart> apply(Mutation mutation) {
        for (MutationStep step : MutationCompiler.compile(schema, mutation)) {
            PrunedStep pruned = new PrunedStep(step, candidates(step));
            if (!steps.isEmpty() || matchesAnyRow(pruned)) {
                steps.add(pruned);
            }
        }
        List<SkipIndex> lacking = MutationCompiler.indexesToBuild(schema, mutation).stream()
                .filter(index -> !source.hasCurrent(index, schema))
                .toList();
        if (steps.isEmpty() && lacking.isEmpty()) {
            return Optional.of(source.committed().files());
        }
        return steps.stream().anyMatch(pruned -> pruned.step instanceof MutationStep.Delete)
                ? rewriteRows()
                : Optional.of(rewriteColumns(lacking));
    }

    private BitSet candidates(MutationStep step) {
        BitSet candidates = new BitSet();
        TableDefinition definition = schema.definition();
        List<Filter> filters = List.of(step.selector().filter());
        Pruner pruner = new Pruner(filters, schema, VirtualColumns.ofParts(definition), true, true);
        // Once a command has changed rows, the skip indexes no longer describe what the next one sees.
        SkipPruner byIndexes = steps.isEmpty() ? SkipPruner.of(filters, schema, schema.skipIndexes()) : SkipPruner.NONE;
        if (!pruner.excludes(() -> VirtualColumns.valuesOf(source.committed(), definition))) {
            source.select(pruner, byIndexes, schema).forEach(range -> candidates.set(range.from(), range.to()));
        }
        return candidates;
    }

    private boolean matchesAnyRow(PrunedStep pruned) {
        PartReader reader = source.newReader();
        return pruned.candidates.stream()
                .anyMatch(granule -> pruned.step.selector().select(read(reader, granule, granule + 1)).length > 0);
    }

    /** Keeps the granules, so that the index and the files of the other columns stay as they are. */
    private WrittenPart rewriteColumns(List<SkipIndex> wanted) {
        Set<Field> assigned = new HashSet<>();
        steps.forEach(pruned ->
                ((MutationStep.Update) pruned.step).stages().forEach(stage -> assigned.addAll(stage.targets())));
        List<StoredColumn> borrowed = new ArrayList<>();
        List<Field> written = new ArrayList<>();
        for (StoredColumn column : schema.storedColumns()) {
            Field field = schema.field(column);
            if (!assigned.contains(field)
                    && source.storesAsItIs(field, column)
                    && source.part().canLend(column, schema.layout())) {
                borrowed.add(column);
            } else {
                written.add(field);
            }
        }
        PartWriter writer = PartWriter.borrowing(destination, schema, source.part(), borrowed, wanted);
        forEachBatch(
                written,
                batch -> writer.write(
                        batch.stream().map(block -> asGranule(block, written)).toList()));
        return writer.finish(
                source.committed().partitionId(),
                schema.definition().version(),
                source.part().partition(),
                source.part().primaryIndex());
    }

    private Optional<WrittenPart> rewriteRows() {
        SortedStreamWriter writer = new SortedStreamWriter(schema, destination);
        forEachBatch(schema.definition().storedFields(), writer::write);
        return writer.finish(source.committed().partitionId(), source.part().partition());
    }

    /** Passes on the mutated rows of each granule in order, some granules at a time, while the next are changed. */
    private void forEachBatch(List<Field> fields, Consumer<List<Block>> consumer) {
        int lanes = destination.workers().threads();
        List<PartReader> readers =
                Stream.generate(source::newReader).limit(lanes).toList();
        List<Block> finished = List.of();
        for (int next = 0; next < granules.count(); ) {
            int from = next;
            next = granules.endOfRun(from, granules.count(), BATCH_ROWS, BATCH_BYTES);
            Block[] batch = new Block[next - from];
            List<Runnable> tasks = new ArrayList<>();
            if (!finished.isEmpty()) {
                List<Block> previous = finished;
                tasks.add(() -> consumer.accept(previous));
            }
            int share = (batch.length + lanes - 1) / lanes;
            for (int first = 0; first < batch.length; first += share) {
                PartReader reader = readers.get(first / share);
                int start = first;
                int end = Math.min(batch.length, first + share);
                tasks.add(() -> IntStream.range(start, end)
                        .forEach(i -> batch[i] = mutate(read(reader, from + i, from + end), from + i, fields)));
            }
            destination.workers().forEach(tasks.size(), task -> tasks.get(task).run());
            finished = List.of(batch);
        }
        consumer.accept(finished);
    }

    private Block mutate(LazyRows rows, int granule, List<Field> fields) {
        for (PrunedStep pruned : steps) {
            int[] matches =
                    pruned.candidates.get(granule) ? pruned.step.selector().select(rows) : new int[0];
            if (matches.length > 0) {
                pruned.step.apply(rows, matches);
            }
        }
        return rows.count() == 0 ? Block.of() : rows.block(fields);
    }

    private LazyRows read(PartReader reader, int granule, int expectedEnd) {
        destination.checkpoint().run();
        return new LazyRows(
                field -> reader.read(field.name(), granule, granule + 1, expectedEnd), granules.rows(granule));
    }

    private Granule asGranule(Block block, List<Field> fields) {
        return new Granule() {
            @Override
            public int rows() {
                return block.rowCount();
            }

            @Override
            public Column column(StoredColumn column) {
                return block.column(fields.indexOf(schema.field(column)));
            }
        };
    }
}
