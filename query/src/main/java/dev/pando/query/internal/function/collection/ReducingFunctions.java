package dev.pando.query.internal.function.collection;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.aggregate.AggregateFunctions;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Registry;
import java.util.List;
import java.util.stream.IntStream;

/** Applies aggregate functions within one row, and works on their states. A bitmap is a state of groupBitmap. */
public final class ReducingFunctions {
    private ReducingFunctions() {}

    public static void declare(Registry registry) {
        registry.define("arrayReduce", 2, Registry.MANY, arguments -> reduce(arguments, true));
        registry.formula(
                "arrayReduceInRanges(name, ranges, a)",
                "arrayMap(r -> arrayReduce(name, arraySlice(a, r.1, r.2)), ranges)");
        registry.define("initializeAggregation", 2, Registry.MANY, arguments -> reduce(arguments, false))
                .with(Trait.SEES_NULLS);
        registry.define(
                "finalizeAggregation",
                1,
                1,
                arguments -> finish(arguments, state(arguments).function()));
        registry.formula("bitmapBuild(a)", "arrayReduce('groupBitmapState', a)");
        registry.define("bitmapToArray", 1, 1, ReducingFunctions::elementsOfBitmap);
        registry.formula("bitmapCardinality(a)", "length(bitmapToArray(a))");
        registry.formula("bitmapContains(a, x)", "has(bitmapToArray(a), x)");
        registry.formula("bitmapHasAny(a, b)", "hasAny(bitmapToArray(a), bitmapToArray(b))");
        registry.formula("bitmapHasAll(a, b)", "bitmapAndCardinality(a, b) = bitmapCardinality(b)");
        registry.formula("bitmapMin(a)", "toUInt64(arrayMin(bitmapToArray(a)))");
        registry.formula("bitmapMax(a)", "toUInt64(arrayMax(bitmapToArray(a)))");
        registry.formula(
                "bitmapSubsetInRange(a, low, high)",
                "bitmapBuild(arrayFilter(x -> x >= low AND x < high, bitmapToArray(a)))");
        registry.formula(
                "bitmapSubsetLimit(a, low, size)",
                "bitmapBuild(arraySlice(arrayFilter(x -> x >= low, bitmapToArray(a)), 1, size))");
        registry.formula("subBitmap(a, skipped, size)", "bitmapBuild(arraySlice(bitmapToArray(a), skipped + 1, size))");
        ofBitmaps(registry, "And", "arrayIntersect");
        ofBitmaps(registry, "Or", "arrayUnion");
        ofBitmaps(registry, "Xor", "arraySymmetricDifference");
        ofBitmaps(registry, "Andnot", "arrayExcept");
    }

    private static void ofBitmaps(Registry registry, String operation, String ofArrays) {
        String elements = ofArrays + "(bitmapToArray(a), bitmapToArray(b))";
        registry.formula("bitmap" + operation + "(a, b)", "bitmapBuild(" + elements + ")");
        registry.formula("bitmap" + operation + "Cardinality(a, b)", "length(" + elements + ")");
    }

    private static AggregateFunctionType state(Arguments arguments) {
        return (AggregateFunctionType)
                arguments.require(0, AggregateFunctionType.class::isInstance, "a state of an aggregate function");
    }

    /** Makes each row a group of its own. */
    private static Binding reduce(Arguments arguments, boolean overElements) {
        String function = arguments.constantString(0);
        List<DataType> types = IntStream.range(1, arguments.count())
                .mapToObj(i -> overElements ? Types.array(arguments.requireArray(i)) : arguments.type(i))
                .toList();
        AggregateFunction bound = AggregateFunctions.resolve(
                overElements ? function.strip().replaceFirst("^\\w+", "$0Array") : function, types);
        return Binding.fallible(bound.resultType(), operands -> {
            AggregateFunction.Accumulator accumulator = bound.newAccumulator();
            accumulator.ensureGroups(operands.rows());
            accumulator.add(
                    IntStream.range(0, operands.rows()).toArray(),
                    new Block(operands.columns().subList(1, operands.count()), operands.rows()));
            return accumulator.results(0, operands.rows());
        });
    }

    private static Binding finish(Arguments arguments, String function) {
        AggregateFunction bound =
                AggregateFunctions.resolve(function, state(arguments).arguments());
        return Binding.fallible(bound.resultType(), operands -> bound.finish(operands.flat(0)));
    }

    /** groupBitmap and groupUniqArray have the same states. */
    private static Binding elementsOfBitmap(Arguments arguments) {
        if (!state(arguments).function().equals("groupBitmap")) {
            throw arguments.illegal(0, "a bitmap");
        }
        Binding elements = finish(arguments, "groupUniqArray");
        return Binding.fallible(elements.type(), operands -> {
            ArrayColumn arrays = (ArrayColumn) elements.kernel().apply(operands);
            return HigherOrderFunctions.sorted(arrays, arrays, false);
        });
    }
}
