package dev.pando.mergetree.internal.combine;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.Field;
import dev.pando.core.type.SimpleAggregateFunctionType;
import dev.pando.mergetree.internal.schema.MergeMode;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.state.MergeOptions;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The ways in which one version of a table combines sorted rows. */
public record Combining(TableSchema schema) {
    /** Returns the rows of a merge. The input has every stored column. */
    public BlockStream forMerge(BlockStream sorted, MergeOptions options) {
        BlockStream rows = sorted;
        if (schema.mergeMode().combinesRows()) {
            rows = new CombiningStream(
                    rows, schema.sortingKey(), combiner(sorted.fields(), options.dropsDeleted(), true));
        }
        if (!options.distinctBy().isEmpty()) {
            List<Integer> positions = options.distinctBy().stream()
                    .flatMap(id -> schema.definition().column(id).stream())
                    .map(column -> Field.indexOf(sorted.fields(), column.name()))
                    .toList();
            rows = new CombiningStream(rows, schema.sortingKey(), new DistinctCombiner(positions));
        }
        return rows;
    }

    /** Returns the rows that FINAL shows. The input has at least the {@link #decisiveColumns}. */
    BlockStream forFinal(BlockStream sorted) {
        return new CombiningStream(sorted, schema.sortingKey(), combiner(sorted.fields(), true, false));
    }

    /** Returns the columns that decide which rows there are. */
    List<Field> decisiveColumns() {
        MergeMode mode = schema.mergeMode();
        Stream<Field> own = mode.kind() == MergeMode.Kind.SUMMING
                ? schema.definition().storedFields().stream()
                        .filter(column ->
                                AggregatingCombiner.functionOf(column, schema).isPresent())
                : mode.arguments().stream();
        Stream<Field> maps = SummedMap.allOf(schema).stream().flatMap(map -> map.columns().stream());
        return Stream.of(schema.sortingKey().inputs().stream(), own, maps)
                .flatMap(columns -> columns)
                .toList();
    }

    /** Refuses signs and marks that mean nothing, and if asked, combines the rows of a block within each partition. */
    public Block forInsert(Block rows, boolean combines) {
        List<Field> fields = schema.definition().storedFields();
        MergeMode mode = schema.mergeMode();
        mode.sign().ifPresent(column -> requireEither(column, rows.column(fields.indexOf(column)), -1, 1));
        mode.deletionMark().ifPresent(column -> requireEither(column, rows.column(fields.indexOf(column)), 0, 1));
        if (!combines || !mode.combinesRows()) {
            return rows;
        }
        List<Column> keys = Stream.of(schema.partitionKey(), schema.sortingKey())
                .flatMap(key -> key.evaluate(fields, rows).columns().stream())
                .toList();
        int[] order = RowSorter.sort(keys.stream().map(SortKey::ascending).toList(), rows.rowCount());
        Groups groups = Groups.of(new Block(keys, order.length).take(order, order.length));
        Combiner combiner = combiner(fields, false, true);
        // Rows that are each alone can stay in their order, which numbers the partitions as they first occur.
        return combiner.combine(groups.count() == order.length ? rows : rows.take(order, order.length), groups);
    }

    private Combiner combiner(List<Field> fields, boolean dropsDeleted, boolean keepsCancelling) {
        MergeMode mode = schema.mergeMode();
        ToIntFunction<Optional<Field>> position = column ->
                column.map(field -> Field.indexOf(fields, field.name())).orElse(-1);
        return switch (mode.kind()) {
            case REPLACING ->
                new ReplacingCombiner(
                        position.applyAsInt(mode.version()),
                        dropsDeleted ? position.applyAsInt(mode.deletionMark()) : -1);
            case COLLAPSING -> new CollapsingCombiner(position.applyAsInt(mode.sign()), keepsCancelling);
            case VERSIONED_COLLAPSING -> new VersionedCombiner(position.applyAsInt(mode.sign()));
            case SUMMING, AGGREGATING -> folding(fields);
            case ORDINARY ->
                throw new PandoException(ErrorCode.ILLEGAL_FINAL, "FINAL needs an engine whose merges combine rows");
        };
    }

    private static void requireEither(Field field, Column column, long one, long other) {
        long[] values = ((LongColumn) column.flat()).values();
        for (int row = 0; row < column.size(); row++) {
            if (values[row] != one && values[row] != other) {
                throw new PandoException(
                        ErrorCode.INCORRECT_DATA,
                        "Column %s must be %d or %d, but is %d"
                                .formatted(Quoting.identifier(field.name()), one, other, values[row]));
            }
        }
    }

    private Combiner folding(List<Field> fields) {
        List<AggregatingCombiner.Fold> folds = fields.stream()
                .flatMap(column -> AggregatingCombiner.functionOf(column, schema).stream()
                        .map(function -> new AggregatingCombiner.Fold(fields.indexOf(column), function)))
                .toList();
        List<SummedMap> maps = SummedMap.allOf(schema);
        // As in ClickHouse, a row that has a map or an aggregate stays even if all of it is zero.
        boolean dropsZeros = schema.mergeMode().kind() == MergeMode.Kind.SUMMING
                && folds.stream()
                        .map(fold -> fields.get(fold.position()).type())
                        .noneMatch(type ->
                                type instanceof AggregateFunctionType || type instanceof SimpleAggregateFunctionType);
        return maps.isEmpty()
                ? new AggregatingCombiner(folds, dropsZeros)
                : new MapSummingCombiner(fields, maps, new AggregatingCombiner(folds, false));
    }
}
