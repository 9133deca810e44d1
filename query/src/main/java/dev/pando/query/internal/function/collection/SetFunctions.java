package dev.pando.query.internal.function.collection;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Treats arrays as sets, and numbers their equal elements. */
public final class SetFunctions {
    private SetFunctions() {}

    public static void declare(Registry registry) {
        registry.define("arrayEnumerateUniq", 1, Registry.MANY, arguments -> enumerate(arguments, false))
                .rewrittenBy(SetFunctions::zipped);
        registry.define("arrayEnumerateDense", 1, Registry.MANY, arguments -> enumerate(arguments, true))
                .rewrittenBy(SetFunctions::zipped);
        registry.rewrite(
                "arrayUniq",
                1,
                Registry.MANY,
                arguments ->
                        arguments.call("arrayMax", arguments.resolver().call("arrayEnumerateDense", arguments.all())));
        registry.rewrite(
                "arrayDistinct", 1, 1, arguments -> withoutNulls(arguments, firsts(arguments, arguments.get(0))));
        registry.rewrite(
                "arrayUnion",
                1,
                Registry.MANY,
                arguments -> firsts(arguments, arguments.resolver().call("arrayConcat", arguments.all())));
        registry.rewrite("arrayIntersect", 1, Registry.MANY, SetFunctions::intersect);
        registry.rewrite(
                "arraySymmetricDifference",
                1,
                Registry.MANY,
                arguments -> arguments.call(
                        "arrayExcept", arguments.resolver().call("arrayUnion", arguments.all()), intersect(arguments)));
        registry.formula(
                "arrayExcept(a, b)",
                "arrayFilter((x, n) -> n > arrayUniq(b), a, arraySlice(arrayEnumerateDense(arrayConcat(b, a)), length(b) + 1))");
        registry.formula("arrayRemove(a, value)", "arrayFilter(x -> isDistinctFrom(x, value), a)")
                .anyCase("array_remove")
                .with(Trait.SEES_NULLS);
        registry.formula(
                "arrayJaccardIndex(a, b)",
                "length(arrayIntersect(a, b)) / (length(a) + length(b) - length(arrayIntersect(a, b)))");
    }

    private static @Nullable Expression zipped(Arguments arguments) {
        return arguments.count() == 1
                ? null
                : arguments.call(arguments.name(), arguments.resolver().call("arrayZip", arguments.all()));
    }

    private static Expression firsts(Arguments arguments, Expression array) {
        return Formula.of("a", "arrayFilter((x, n) -> n = 1, a, arrayEnumerateUniq(a))")
                .apply(arguments, array);
    }

    private static Expression withoutNulls(Arguments arguments, Expression array) {
        return ArrayColumn.elementType(array.type()).isNullable()
                ? Formula.of("a", "arrayMap(x -> assumeNotNull(x), arrayFilter(x -> isNotNull(x), a))")
                        .apply(arguments, array)
                : array;
    }

    /** An element that lies in all the arrays occurs once for each among their distinct elements. */
    private static Expression intersect(Arguments arguments) {
        List<DataType> types = IntStream.range(0, arguments.count())
                .mapToObj(arguments::requireArray)
                .toList();
        Expression all = arguments
                .resolver()
                .call(
                        "arrayConcat",
                        arguments.all().stream()
                                .map(array -> firsts(arguments, array))
                                .toList());
        Expression shared = Formula.of(
                        "a, count",
                        "arrayFilter((x, n) -> n = count, a, arrayReverse(arrayEnumerateUniq(arrayReverse(a))))")
                .apply(arguments, all, Expression.Constant.of(Types.UINT32, arguments.count()));
        Expression present = types.stream().allMatch(DataType::isNullable) ? shared : withoutNulls(arguments, shared);
        if (!types.stream().allMatch(Kinds::isInteger)) {
            return present;
        }
        // The narrowest type holds whatever all of them do.
        IntegerType narrowest = types.stream()
                .map(IntegerType.class::cast)
                .min(Comparator.comparing(IntegerType::isSigned).thenComparingInt(IntegerType::bits))
                .orElseThrow();
        return arguments.resolver().cast(present, Types.array(narrowest));
    }

    /** Gives each element the count of its value so far, or if {@code dense}, the number of its value by first appearance. */
    private static Binding enumerate(Arguments arguments, boolean dense) {
        arguments.requireArray(0);
        DataType type = Types.array(Types.UINT32);
        return Binding.total(type, operands -> {
            ArrayColumn arrays = (ArrayColumn) operands.flat(0);
            Column elements = arrays.elements();
            int[] order = HigherOrderFunctions.order(arrays, false);
            long[] numbers = new long[order.length];
            int[] previousEqual = new int[order.length];
            for (int row = 0; row < arrays.size(); row++) {
                int start = arrays.offsets()[row];
                for (int i = start; i < arrays.offsets()[row + 1]; i++) {
                    previousEqual[order[i]] =
                            i > start && elements.compare(order[i], elements, order[i - 1]) == 0 ? order[i - 1] : -1;
                }
                long distinct = 0;
                for (int i = start; i < arrays.offsets()[row + 1]; i++) {
                    distinct += previousEqual[i] < 0 && (dense || distinct == 0) ? 1 : 0;
                    numbers[i] = previousEqual[i] < 0 ? distinct : numbers[previousEqual[i]] + (dense ? 0 : 1);
                }
            }
            return new ArrayColumn(type, new LongColumn(Types.UINT32, numbers), arrays.offsets(), arrays.size());
        });
    }
}
