package dev.pando.query.internal.function.collection;

import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.cast.CommonType;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Lists;
import dev.pando.query.internal.function.kernel.Literals;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes arrays longer or shorter, and moves their elements along. */
public final class ReshapingFunctions {
    private ReshapingFunctions() {}

    public static void declare(Registry registry) {
        registry.define("arrayResize", 2, 3, ReshapingFunctions::resize)
                .rewrittenBy(ReshapingFunctions::withFiller)
                .with(Declaration.Trait.SEES_NULLS);
        registry.formula("arrayWithConstant(size, x)", "arrayResize(arraySlice([x], 1, 0), size, x)")
                .with(Declaration.Trait.SEES_NULLS);
        registry.formula("replicate(x, a)", "arrayWithConstant(length(a), x)").with(Declaration.Trait.SEES_NULLS);
        registry.formula("emptyArrayToSingle(a)", "arrayResize(a, greatest(length(a), 1))");
        for (DataType type : List.of(
                Types.UINT8,
                Types.UINT16,
                Types.UINT32,
                Types.UINT64,
                Types.INT8,
                Types.INT16,
                Types.INT32,
                Types.INT64,
                Types.FLOAT32,
                Types.FLOAT64,
                Types.DATE,
                Types.DATE_TIME,
                Types.STRING)) {
            registry.rewrite(
                    "emptyArray" + type,
                    0,
                    0,
                    arguments -> new Expression.Constant(Column.ofDefault(Types.array(type), 1)));
        }
        String turn = "positiveModulo(toInt64(n), toInt64(greatest(length(a), 1)))";
        registry.formula(
                "arrayRotateLeft(a, n)",
                "arrayConcat(arraySlice(a, %1$s + 1), arraySlice(a, 1, %1$s))".formatted(turn));
        registry.formula("arrayRotateRight(a, n)", "arrayRotateLeft(a, -n)");
        registry.formula(
                "arrayShiftLeft(a, n, filler = a[length(a) + 1])",
                "arrayResize(if(n >= 0, arraySlice(a, n + 1), arraySlice(a, 1, n)), if(n >= 0, 1, -1) * length(a), filler)");
        registry.formula("arrayShiftRight(a, n, filler = a[length(a) + 1])", "arrayShiftLeft(a, -n, filler)");
        registry.formula(
                "arrayShingles(a, size)",
                "arrayMap(i -> arraySlice(a, i + 1, size), range(length(a) - size + 1 + throwIf(size < 1 OR size > length(a), 'A shingle must have 1 element or more, and fit its array')))");
        registry.rewrite("arrayZipUnaligned", 1, Registry.MANY, ReshapingFunctions::zipUnaligned);
    }

    private static @Nullable Expression withFiller(Arguments arguments) {
        DataType element = arguments.requireArray(0);
        if (arguments.count() == 2) {
            return arguments.call(
                    "arrayResize",
                    arguments.get(0),
                    arguments.get(1),
                    new Expression.Constant(Column.ofDefault(element, 1)));
        }
        DataType common = CommonType.of(List.of(element, arguments.type(2)));
        return common.equals(element) && common.equals(arguments.type(2))
                ? null
                : arguments.call(
                        "arrayResize",
                        arguments.resolver().cast(arguments.get(0), Types.array(common)),
                        arguments.get(1),
                        arguments.resolver().cast(arguments.get(2), common));
    }

    /** A negative size works at the front. */
    private static Binding resize(Arguments arguments) {
        boolean isSigned = arguments.requireInteger(1).isSigned();
        DataType type = arguments.type(0);
        return Binding.fallible(type, operands -> {
            Lists arrays = operands.lists(0);
            Longs sizes = operands.longs(1);
            long total = 0;
            for (int row = 0; row < operands.rows(); row++) {
                long size = isSigned ? Math.abs(sizes.get(row)) : sizes.get(row);
                total += size < 0 ? Integer.MAX_VALUE : Math.min(size, Integer.MAX_VALUE);
            }
            Limits.checkElements(total);
            Limits.checkBytes(
                    total * (operands.values(2).byteSize() / operands.values(2).size()));
            Column elements = Column.concatenate(List.of(arrays.elements(), operands.values(2)));
            return Picks.of(type, elements, operands.rows(), (row, picks) -> {
                int size = (int) Math.abs(sizes.get(row));
                int first = sizes.get(row) < 0 ? arrays.length(row) - size : 0;
                for (int i = first; i < first + size; i++) {
                    picks.add(
                            i >= 0 && i < arrays.length(row)
                                    ? arrays.start(row) + i
                                    : arrays.elements().size() + (row & operands.mask(2)));
                }
            });
        });
    }

    private static Expression zipUnaligned(Arguments arguments) {
        Expression longest = arguments
                .resolver()
                .call(
                        "greatest",
                        arguments.all().stream()
                                .map(array -> arguments.call("length", array))
                                .toList());
        return arguments
                .resolver()
                .call(
                        "arrayZip",
                        arguments.all().stream()
                                .map(array -> arguments.call("arrayResize", array, longest, Literals.NULL))
                                .toList());
    }
}
