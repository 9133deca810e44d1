package dev.pando.query.internal.function.collection;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Lists;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Functions that take a lambda. The evaluator has already run it, so the first operand holds its results, and the
 * second the first array. Without a lambda, the only operand serves as both.
 */
public final class HigherOrderFunctions {
    private HigherOrderFunctions() {}

    /** Sums up the conditions of one row's elements. */
    private interface Tally {
        long apply(boolean[] truth, int from, int to);
    }

    public static void declare(Registry registry) {
        define(registry, "arrayMap", 2, arguments -> Binding.total(arguments.type(0), operands -> operands.raw(0)));
        define(registry, "arrayFilter", 2, HigherOrderFunctions::filter);
        define(registry, "mapFilter", 2, HigherOrderFunctions::filter);
        define(registry, "arrayCount", 1, arguments -> tally(arguments, Types.UINT32, HigherOrderFunctions::count));
        define(
                registry,
                "arrayExists",
                1,
                arguments -> tally(arguments, Types.UINT8, (truth, from, to) -> Math.min(1, count(truth, from, to))));
        define(
                registry,
                "arrayAll",
                1,
                arguments -> tally(
                        arguments, Types.UINT8, (truth, from, to) -> count(truth, from, to) == to - from ? 1 : 0));
        define(
                registry,
                "arrayFirstIndex",
                2,
                arguments -> tally(arguments, Types.UINT32, HigherOrderFunctions::first));
        for (String suffix : List.of("", "OrNull")) {
            registry.rewrite(
                            "arrayFirst" + suffix,
                            2,
                            Registry.MANY,
                            arguments -> elementOfFiltered(arguments, "arrayElement" + suffix, 1))
                    .with(Trait.HIGHER_ORDER);
            registry.rewrite(
                            "arrayLast" + suffix,
                            2,
                            Registry.MANY,
                            arguments -> elementOfFiltered(arguments, "arrayElement" + suffix, -1))
                    .with(Trait.HIGHER_ORDER);
        }
        define(registry, "arraySort", 1, arguments -> sort(arguments, false));
        define(registry, "arrayReverseSort", 1, arguments -> sort(arguments, true));
        define(registry, "arrayMin", 1, arguments -> extreme(arguments, -1));
        define(registry, "arrayMax", 1, arguments -> extreme(arguments, 1));
        define(registry, "arraySum", 1, ArraySums::sum);
        define(registry, "arrayCumSum", 1, ArraySums::cumulativeSum);
        define(registry, "arrayDifference", 1, ArraySums::difference);
        registry.rewrite(
                        "arrayAvg",
                        1,
                        Registry.MANY,
                        arguments -> arguments.call(
                                "divide",
                                arguments.call("toFloat64", arguments.resolver().call("arraySum", arguments.all())),
                                arguments.call(
                                        "greatest",
                                        arguments.call("length", arguments.get(arguments.count() - 1)),
                                        Expression.Constant.of(Types.UINT8, 1))))
                .with(Trait.HIGHER_ORDER);
        define(registry, "arrayProduct", 1, ArraySums::product);
        define(registry, "arrayCumSumNonNegative", 1, ArraySums::cumulativeSumAboveZero);
        define(registry, "arrayLastIndex", 2, arguments -> tally(arguments, Types.UINT32, HigherOrderFunctions::last));
        define(registry, "arrayFill", 2, arguments -> fill(arguments, 1));
        define(registry, "arrayReverseFill", 2, arguments -> fill(arguments, -1));
        define(registry, "arraySplit", 2, arguments -> split(arguments, 0));
        define(registry, "arrayReverseSplit", 2, arguments -> split(arguments, 1));
        registry.define("arrayFold", 3, Registry.MANY, HigherOrderFunctions::fold)
                .with(Trait.HIGHER_ORDER, Trait.FOLDING, Trait.SEES_NULLS);
        for (String sort : List.of("Sort", "ReverseSort")) {
            registry.rewrite(
                            "arrayPartial" + sort,
                            2,
                            Registry.MANY,
                            arguments -> withoutLimit(arguments, "array" + sort))
                    .with(Trait.HIGHER_ORDER, Trait.LIMITED);
        }
    }

    /** The elements past the limit of a partial sort may come in any order, so sorted will do. */
    private static Expression withoutLimit(Arguments arguments, String function) {
        int limit = arguments.get(0) instanceof Expression.Lambda ? 1 : 0;
        arguments.requireInteger(limit);
        List<Expression> rest = new ArrayList<>(arguments.all());
        rest.remove(limit);
        return arguments.resolver().call(function, rest);
    }

    private static Binding fold(Arguments arguments) {
        DataType type = arguments.type(arguments.count() - 1);
        if (!(arguments.get(0) instanceof Expression.Lambda lambda)) {
            throw arguments.illegal(0, "a lambda");
        }
        if (!lambda.type().plain().equals(type)) {
            throw arguments.error(
                    ErrorCode.TYPE_MISMATCH,
                    "needs a lambda that gives %s like its accumulator, but got %s".formatted(type, lambda.type()));
        }
        return Binding.total(type, operands -> operands.raw(0));
    }

    /** An element whose condition fails takes the value of the one before it, in the given direction. */
    private static Binding fill(Arguments arguments, int direction) {
        requireConditions(arguments);
        return Binding.total(arguments.type(1), operands -> {
            boolean[] truth = Vectors.truth(((ArrayColumn) operands.flat(0)).elements());
            ArrayColumn source = (ArrayColumn) operands.flat(1);
            int[] positions = new int[truth.length];
            for (int row = 0; row < source.size(); row++) {
                int first = direction > 0 ? source.offsets()[row] : source.offsets()[row + 1] - 1;
                for (int i = first; Math.abs(i - first) < source.length(row); i += direction) {
                    positions[i] = truth[i] || i == first ? i : positions[i - direction];
                }
            }
            return new ArrayColumn(
                    source.type(),
                    source.elements().take(positions, positions.length),
                    source.offsets(),
                    source.size());
        });
    }

    /** Cuts before each element whose condition holds, or {@code lag} elements later. */
    private static Binding split(Arguments arguments, int lag) {
        requireConditions(arguments);
        DataType type = Types.array(arguments.type(1));
        return Binding.total(type, operands -> {
            boolean[] truth = Vectors.truth(((ArrayColumn) operands.flat(0)).elements());
            ArrayColumn source = (ArrayColumn) operands.flat(1);
            int[] starts = new int[truth.length + 1];
            int[] offsets = new int[source.size() + 1];
            int count = 0;
            for (int row = 0; row < source.size(); row++) {
                for (int i = source.offsets()[row]; i < source.offsets()[row + 1]; i++) {
                    if (i == source.offsets()[row] || truth[i - lag]) {
                        starts[count++] = i;
                    }
                }
                offsets[row + 1] = count;
            }
            starts[count] = truth.length;
            return new ArrayColumn(
                    type, new ArrayColumn(source.type(), source.elements(), starts, count), offsets, source.size());
        });
    }

    private static long last(boolean[] truth, int from, int to) {
        int position = to;
        while (position > from && !truth[position - 1]) {
            position--;
        }
        return (long) position - from;
    }

    private static void define(Registry registry, String name, int leastArguments, Declaration.Binder binder) {
        registry.define(name, leastArguments, Registry.MANY, arguments -> {
                    if (arguments.count() > 1 && !(arguments.get(0) instanceof Expression.Lambda)) {
                        throw arguments.illegal(0, "a lambda");
                    }
                    arguments.requireArray(0);
                    return binder.bind(arguments);
                })
                .with(Trait.HIGHER_ORDER);
    }

    private static void requireConditions(Arguments arguments) {
        if (!Kinds.isCondition(arguments.requireArray(0))) {
            throw arguments.illegal(0, "conditions");
        }
    }

    private static Binding filter(Arguments arguments) {
        requireConditions(arguments);
        DataType type = arguments.type(1);
        return Binding.total(type, operands -> {
            boolean[] truth = Vectors.truth(((ArrayColumn) operands.flat(0)).elements());
            ArrayColumn source = (ArrayColumn) operands.flat(1);
            return Picks.of(type, source.elements(), source.size(), (row, picks) -> {
                for (int i = source.offsets()[row]; i < source.offsets()[row + 1]; i++) {
                    if (truth[i]) {
                        picks.add(i);
                    }
                }
            });
        });
    }

    private static Expression elementOfFiltered(Arguments arguments, String function, int position) {
        return arguments.call(
                function,
                arguments.resolver().call("arrayFilter", arguments.all()),
                Expression.Constant.of(Types.INT8, position));
    }

    private static Binding tally(Arguments arguments, DataType type, Tally tally) {
        requireConditions(arguments);
        return Binding.total(type, operands -> {
            Lists conditions = operands.lists(0);
            boolean[] truth = Vectors.truth(conditions.elements());
            return operands.mapRows(type, row -> tally.apply(truth, conditions.start(row), conditions.end(row)));
        });
    }

    private static long count(boolean[] truth, int from, int to) {
        long count = 0;
        for (int i = from; i < to; i++) {
            count += truth[i] ? 1 : 0;
        }
        return count;
    }

    private static long first(boolean[] truth, int from, int to) {
        for (int i = from; i < to; i++) {
            if (truth[i]) {
                return i + 1L - from;
            }
        }
        return 0;
    }

    private static Binding sort(Arguments arguments, boolean descending) {
        int source = Math.min(1, arguments.count() - 1);
        return Binding.total(
                arguments.type(source),
                operands -> sorted((ArrayColumn) operands.flat(source), (ArrayColumn) operands.flat(0), descending));
    }

    static Column sorted(ArrayColumn source, ArrayColumn keys, boolean descending) {
        int[] order = order(keys, descending);
        return new ArrayColumn(
                source.type(), source.elements().take(order, order.length), source.offsets(), source.size());
    }

    /** Sorts all of a block's elements at once, by their row and then their value. Equal ones keep their order. */
    static int[] order(ArrayColumn keys, boolean descending) {
        long[] owners = new long[keys.elements().size()];
        for (int row = 0; row < keys.size(); row++) {
            Arrays.fill(owners, keys.offsets()[row], keys.offsets()[row + 1], row);
        }
        return RowSorter.sort(
                List.of(
                        new SortKey(new LongColumn(Types.INT64, owners), false, false),
                        new SortKey(keys.elements(), descending, false)),
                owners.length);
    }

    private static Binding extreme(Arguments arguments, int direction) {
        return Binding.total(arguments.requireArray(0), operands -> {
            Lists arrays = operands.lists(0);
            Column elements = arrays.elements();
            int[] positions = new int[operands.rows()];
            Arrays.setAll(positions, row -> {
                int best = elements.size();
                for (int i = arrays.start(row); i < arrays.end(row); i++) {
                    if (!elements.isNull(i)
                            && (best == elements.size()
                                    || Integer.signum(elements.compare(i, elements, best)) == direction)) {
                        best = i;
                    }
                }
                return best;
            });
            return Vectors.takeOrDefault(elements, positions);
        });
    }
}
