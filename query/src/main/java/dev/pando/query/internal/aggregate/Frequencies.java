package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Declares the functions of how often each value occurs. They count every distinct value, so they are exact. */
final class Frequencies {
    private static final long DEFAULT_TOP = 10;

    private Frequencies() {}

    static void declare(Declarations declarations) {
        declarations.declare("topK", call -> top(call.arity(1, 1), asksForCounts(call)));
        declarations.declare("topKWeighted", call -> top(call.arity(2, 2), asksForCounts(call)));
        declarations.declare("approx_top_k", call -> top(call.arity(1, 1), true), "approx_top_k", "approx_top_count");
        declarations.declare("approx_top_sum", call -> top(call.arity(2, 2), true), "approx_top_sum");
        declarations.declare(
                "anyHeavy",
                call -> weighed(call, call.only(), (values, counts, results) -> {
                    if (values.size() == 0) {
                        results.appendDefault();
                    } else {
                        results.append(values, byCount(counts)[0]);
                    }
                }));
        declarations.declare("entropy", Frequencies::entropy);
    }

    private static boolean asksForCounts(Signature call) {
        return call.parameters().size() == 3 && call.text(2).equals("counts");
    }

    private static Aggregate weighed(Signature call, DataType resultType, KeyedStates.Finisher finisher) {
        return weighed(call, call.arguments().get(0), UnaryOperator.identity(), resultType, finisher);
    }

    /** Counts the rows of each key that is made of the first argument, or sums the second if there is one. */
    static Aggregate weighed(
            Signature call,
            DataType keyType,
            UnaryOperator<Column> key,
            DataType resultType,
            KeyedStates.Finisher finisher) {
        int count = call.require(1, call.arguments().size(), Kinds::isInteger)
                .arguments()
                .size();
        Aggregate weight = Aggregate.of(
                Types.UINT64, count == 1 ? LongStates.Count::new : () -> new LongStates.Sum(IntegerType.UINT64));
        return Aggregate.of(
                resultType,
                () -> new KeyedStates(
                        keyType,
                        weight,
                        (groups, arguments) -> new KeyedStates.Entries(
                                groups,
                                key.apply(arguments.column(0)),
                                arguments.columns().subList(1, count)),
                        finisher));
    }

    private static int[] byCount(Column counts) {
        return RowSorter.sort(List.of(new SortKey(counts, true, false)), counts.size());
    }

    private static Aggregate top(Signature call, boolean withCounts) {
        long size = call.parameterCount(0, 3).size(0, DEFAULT_TOP);
        DataType value = call.arguments().get(0);
        DataType element = withCounts
                ? new TupleType(List.of(value, Types.UINT64, Types.UINT64), List.of("item", "count", "error"))
                : value;
        return weighed(
                call,
                Types.array(element),
                (values, counts, results) -> Results.appendArray(
                        withCounts
                                ? new TupleColumn(
                                        element,
                                        List.of(values, counts, Column.ofDefault(Types.UINT64, values.size())),
                                        values.size())
                                : values,
                        byCount(counts),
                        (int) Math.min(size, values.size()),
                        results));
    }

    /** Several arguments count as one tuple. */
    private static Aggregate entropy(Signature call) {
        List<DataType> types =
                call.withoutParameters().arity(1, Integer.MAX_VALUE).arguments();
        return Aggregate.of(
                Types.FLOAT64,
                () -> new KeyedStates(
                        types.size() == 1 ? types.get(0) : new TupleType(types),
                        Sums.ROW_COUNT,
                        (groups, arguments) -> new KeyedStates.Entries(
                                groups,
                                types.size() == 1
                                        ? arguments.column(0)
                                        : TupleColumn.of(
                                                arguments.columns().stream()
                                                        .map(Column::flat)
                                                        .toList(),
                                                arguments.rowCount()),
                                List.of()),
                        Frequencies::appendEntropy));
    }

    private static void appendEntropy(Column values, Column counts, ColumnBuilder results) {
        double[] weights = Vectors.toDoubles(counts);
        double total = Arrays.stream(weights).sum();
        double bits = 0;
        for (double weight : weights) {
            bits -= weight / total * (StrictMath.log(weight / total) / StrictMath.log(2));
        }
        Results.appendDouble(bits, results);
    }
}
