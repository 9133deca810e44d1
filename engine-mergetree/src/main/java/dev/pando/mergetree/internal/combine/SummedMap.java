package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.definition.NestedColumns;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.IpType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.SimpleAggregateFunctionType;
import dev.pando.core.type.Types;
import dev.pando.mergetree.internal.schema.MergeMode;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A Nested of a SummingMergeTree whose name ends in {@code Map}. The entries of a group are summed by key and sorted,
 * and one whose sums are all zero goes.
 *
 * @param sums the function of each of the {@code values}
 */
record SummedMap(List<Field> keys, List<Field> values, List<AggregateFunction> sums) {
    static List<SummedMap> allOf(TableSchema schema) {
        if (schema.mergeMode().kind() != MergeMode.Kind.SUMMING) {
            return List.of();
        }
        return NestedColumns.group(schema.definition().storedFields()).entrySet().stream()
                .filter(nested -> nested.getKey().endsWith("Map"))
                .flatMap(nested -> of(nested.getValue(), schema).stream())
                .toList();
    }

    private static Optional<SummedMap> of(List<Field> arrays, TableSchema schema) {
        List<Field> keys = arrays.stream()
                .filter(array -> array.equals(arrays.get(0)) || array.name().matches("(?s).*(ID|Key|Type)"))
                .toList();
        List<Field> values =
                arrays.stream().filter(array -> !keys.contains(array)).toList();
        boolean isSummed = !values.isEmpty()
                && arrays.stream()
                        .noneMatch(array ->
                                schema.isKeyColumn(array.name()) || array.type() instanceof SimpleAggregateFunctionType)
                && keys.stream()
                        .map(SummedMap::elementType)
                        .allMatch(type -> type.representation() == Representation.LONG
                                || type.representation() == Representation.BYTES
                                || type instanceof IpType)
                && values.stream().map(SummedMap::elementType).allMatch(AggregatingCombiner::isNumber);
        return isSummed
                ? Optional.of(new SummedMap(
                        keys,
                        values,
                        values.stream()
                                .map(array -> AggregatingCombiner.sumOf(elementType(array), schema))
                                .toList()))
                : Optional.empty();
    }

    /** Returns the keys, and then the values. */
    List<Field> columns() {
        return Stream.concat(keys.stream(), values.stream()).toList();
    }

    /** Takes the {@link #columns} of some rows, and returns them with one row for each group. */
    List<Column> sum(List<ArrayColumn> arrays, Groups groups) {
        int[] offsets = arrays.get(0).offsets();
        int rows = groups.start(groups.count());
        int entries = offsets[rows];
        long[] owners = new long[entries];
        for (int group = 0; group < groups.count(); group++) {
            Arrays.fill(owners, offsets[groups.start(group)], offsets[groups.end(group)], group);
        }
        List<Column> elements =
                arrays.stream().map(array -> aligned(array, offsets, rows)).toList();
        List<Column> identity = new ArrayList<>(elements.subList(0, keys.size()));
        identity.add(0, new LongColumn(Types.INT64, owners));
        int[] order = RowSorter.sort(identity.stream().map(SortKey::ascending).toList(), entries);
        Block sorted = new Block(identity, entries).take(order, entries);
        Groups equal = Groups.of(sorted);

        List<Column> summed = new ArrayList<>(equal.firstRows(sorted).columns().subList(1, identity.size()));
        boolean[] isKept = new boolean[equal.count()];
        int[] sumOfEntry = equal.ofRows();
        for (int i = 0; i < values.size(); i++) {
            Column addends = elements.get(keys.size() + i).take(order, entries);
            AggregateFunction.Accumulator accumulator = sums.get(i).newAccumulator();
            accumulator.ensureGroups(equal.count());
            accumulator.add(sumOfEntry, Block.of(addends));
            Column totals = AggregatingCombiner.asType(accumulator.results(0, equal.count()), addends.type());
            AggregatingCombiner.markUnlessDefault(totals, isKept);
            summed.add(totals);
        }

        int[] kept =
                IntStream.range(0, isKept.length).filter(entry -> isKept[entry]).toArray();
        int[] ends = new int[groups.count() + 1];
        for (int entry : kept) {
            ends[(int) owners[order[equal.start(entry)]] + 1]++;
        }
        for (int group = 0; group < groups.count(); group++) {
            ends[group + 1] += ends[group];
        }
        return IntStream.range(0, arrays.size())
                .<Column>mapToObj(i -> new ArrayColumn(
                        arrays.get(i).type(), summed.get(i).take(kept, kept.length), ends, groups.count()))
                .toList();
    }

    /** An UPDATE can leave arrays of unequal length, which must not stop merges, so they are cut or padded to fit. */
    private static Column aligned(ArrayColumn array, int[] offsets, int rows) {
        if (Arrays.equals(array.offsets(), 0, rows + 1, offsets, 0, rows + 1)) {
            return array.elements().slice(0, offsets[rows]);
        }
        ColumnBuilder elements = ColumnBuilder.of(array.elements().type(), offsets[rows]);
        for (int row = 0; row < rows; row++) {
            int start = array.offsets()[row];
            elements.appendRange(
                    array.elements(), start, start + Math.min(array.length(row), offsets[row + 1] - offsets[row]));
            while (elements.size() < offsets[row + 1]) {
                elements.appendDefault();
            }
        }
        return elements.build();
    }

    private static DataType elementType(Field array) {
        return ArrayColumn.elementType(array.type());
    }
}
