package dev.pando.query.internal.aggregate;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.aggregate.KeyedStates.Entries;
import dev.pando.query.internal.function.kernel.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The suffixes that apply a function separately for each key, position or interval. */
final class KeyedCombinators {
    private KeyedCombinators() {}

    /** {@code -Map}: aggregates the values of maps by their keys. */
    static Aggregate byKey(DataType key, Aggregate inner) {
        return Aggregate.of(
                Types.map(key, inner.resultType()),
                () -> new KeyedStates(
                        key,
                        inner,
                        (groups, arguments) -> {
                            Elements pairs = Elements.of(groups, arguments);
                            List<Column> sides = ((TupleColumn) pairs.columns().get(0)).elements();
                            return new Entries(pairs.groups(), sides.get(0), List.of(sides.get(1)));
                        },
                        (keys, values, results) -> Results.appendArray(
                                new TupleColumn(
                                        ArrayColumn.elementType(results.type()), List.of(keys, values), keys.size()),
                                Results.ascending(keys),
                                keys.size(),
                                results)));
    }

    /** {@code -ForEach}: aggregates the elements of arrays by their positions, which arrive in order. */
    static Aggregate forEach(Aggregate inner) {
        return Aggregate.of(
                Types.array(inner.resultType()),
                () -> new KeyedStates(
                        Types.INT32,
                        inner,
                        (groups, arguments) -> {
                            Elements elements = Elements.of(groups, arguments);
                            long[] positions = new long[elements.groups().length];
                            for (int row = 0; row < arguments.rowCount(); row++) {
                                for (int i = elements.offsets()[row]; i < elements.offsets()[row + 1]; i++) {
                                    positions[i] = (long) i - elements.offsets()[row];
                                }
                            }
                            return new Entries(
                                    elements.groups(), new LongColumn(Types.INT32, positions), elements.columns());
                        },
                        (keys, values, results) -> Results.appendArray(values, results)));
    }

    /** {@code -ArgMin} and {@code -ArgMax}: aggregates the rows in which a last argument is least or greatest. */
    static Aggregate atExtreme(DataType key, Aggregate inner, boolean greatest) {
        return new Aggregate(
                inner.resultType(),
                inner.isNullWhenEmpty(),
                () -> new KeyedStates(
                        key,
                        inner,
                        (groups, arguments) -> {
                            int last = arguments.columnCount() - 1;
                            return new Entries(
                                    groups,
                                    arguments.column(last),
                                    arguments.columns().subList(0, last));
                        },
                        (keys, values, results) -> {
                            int[] order = RowSorter.sort(List.of(new SortKey(keys, greatest, false)), keys.size());
                            boolean isEmpty = order.length == 0 || keys.isNull(order[0]);
                            results.append(isEmpty ? inner.over(null) : values, isEmpty ? 0 : order[0]);
                        }));
    }

    /** {@code -Resample}: aggregates by the interval that a last argument lies in, given a start, an end and a step. */
    static Aggregate resampled(Signature call, Aggregate inner) {
        int count = call.parameters().size();
        long start = call.integer(count - 3);
        long end = call.integer(count - 2);
        long step = call.size(count - 1, 1);
        double intervals = Math.max(0, Math.ceil(((double) end - (double) start) / (double) step));
        if (intervals > Limits.LONGEST_REQUEST) {
            throw call.badParameters("up to " + Limits.LONGEST_REQUEST + " intervals");
        }
        return Aggregate.of(
                Types.array(inner.resultType()),
                () -> new KeyedStates(
                        Types.INT32,
                        inner,
                        (groups, arguments) -> {
                            int last = arguments.columnCount() - 1;
                            long[] points = ((LongColumn) arguments.column(last).flat()).values();
                            int[] rows = IntStream.range(0, arguments.rowCount())
                                    .filter(row -> points[row] >= start && points[row] < end)
                                    .toArray();
                            return new Entries(
                                    Arrays.stream(rows).map(row -> groups[row]).toArray(),
                                    new LongColumn(
                                            Types.INT32,
                                            Arrays.stream(rows)
                                                    .mapToLong(row -> Long.divideUnsigned(points[row] - start, step))
                                                    .toArray()),
                                    arguments.take(rows, rows.length).columns().subList(0, last));
                        },
                        (keys, values, results) ->
                                appendAtPositions(keys, values, inner.over(null), (int) intervals, results)));
    }

    /** Appends an array that has each value at its position, and a filler at the others. */
    static void appendAtPositions(Column positions, Column values, Column filler, int size, ColumnBuilder results) {
        int[] rows = new int[size];
        Arrays.fill(rows, values.size());
        for (int i = 0; i < values.size(); i++) {
            long position = ((LongColumn) positions).values()[i];
            if (position < size) {
                rows[(int) position] = i;
            }
        }
        Results.appendArray(Column.concatenate(List.of(values, filler)), rows, size, results);
    }
}
