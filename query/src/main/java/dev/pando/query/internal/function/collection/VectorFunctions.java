package dev.pando.query.internal.function.collection;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Lists;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Norms, distances and products of vectors, which are arrays or tuples of numbers. */
public final class VectorFunctions {
    private VectorFunctions() {}

    /** Folds one more pair of coordinates into a total. A norm's second coordinate is zero. */
    private interface Step {
        double apply(double total, double left, double right);
    }

    public static void declare(Registry registry) {
        metric(registry, "L1", (total, a, b) -> total + Math.abs(a - b), total -> total);
        metric(registry, "L2", (total, a, b) -> total + (a - b) * (a - b), Math::sqrt);
        metric(registry, "L2Squared", (total, a, b) -> total + (a - b) * (a - b), total -> total);
        metric(registry, "Linf", (total, a, b) -> Math.max(total, Math.abs(a - b)), total -> total);
        for (String name : List.of("L1", "L2", "Linf")) {
            registry.formula(name + "Normalize(a)", "a / " + name + "Norm(a)").anyCase("normalize" + name);
        }
        registry.formula("LpNorm(a, p)", "pow(arraySum(x -> pow(abs(x), p), a), 1 / p)")
                .anyCase("normLp");
        registry.formula("LpDistance(a, b, p)", "pow(arraySum((x, y) -> pow(abs(x - y), p), a, b), 1 / p)")
                .anyCase("distanceLp");
        registry.rewrite("cosineDistance", 2, 2, arguments -> {
                    Expression distance = Formula.of(
                                    "a, b", "1 - dotProduct(a, b) / sqrt(L2SquaredNorm(a) * L2SquaredNorm(b))")
                            .rewrite(arguments);
                    return arguments
                            .resolver()
                            .cast(
                                    distance,
                                    arguments
                                            .resolver()
                                            .call("L2Distance", arguments.all())
                                            .type());
                })
                .anyCase("distanceCosine");
        registry.rewrite("arrayDotProduct", 2, 2, arguments -> {
            Expression product =
                    Formula.of("a, b", "arraySum((x, y) -> x * y, a, b)").rewrite(arguments);
            DataType left = arguments.requireArray(0);
            return arguments
                    .resolver()
                    .cast(
                            product,
                            left == Types.FLOAT32 && arguments.requireArray(1) == left
                                    ? left
                                    : Formula.of("a, b", "a[1] * b[1]")
                                            .rewrite(arguments)
                                            .type());
        });
        registry.rewrite(
                        "dotProduct",
                        2,
                        2,
                        arguments -> arguments.type(0) instanceof TupleType
                                ? TupleFunctions.sum(
                                        arguments, arguments.resolver().call("tupleMultiply", arguments.all()))
                                : arguments.resolver().call("arrayDotProduct", arguments.all()))
                .anyCase("scalarProduct");
    }

    private static void metric(Registry registry, String name, Step step, DoubleUnaryOperator finish) {
        registry.define(name + "Norm", 1, 1, arguments -> fold(arguments, step, finish))
                .rewrittenBy(VectorFunctions::asArrays)
                .anyCase("norm" + name);
        registry.define(name + "Distance", 2, 2, arguments -> fold(arguments, step, finish))
                .rewrittenBy(VectorFunctions::asArrays)
                .anyCase("distance" + name);
    }

    private static @Nullable Expression asArrays(Arguments arguments) {
        if (!arguments.all().stream().allMatch(vector -> vector.type().plain() instanceof TupleType)) {
            return null;
        }
        return arguments
                .resolver()
                .call(
                        arguments.name(),
                        arguments.all().stream()
                                .map(tuple -> arguments
                                        .resolver()
                                        .call(
                                                "array",
                                                TupleFunctions.elements(arguments, tuple).stream()
                                                        .map(element -> arguments.call("toFloat64", element))
                                                        .toList()))
                                .toList());
    }

    private static Binding fold(Arguments arguments, Step step, DoubleUnaryOperator finish) {
        List<DataType> types = IntStream.range(0, arguments.count())
                .mapToObj(arguments::requireArray)
                .toList();
        if (!types.stream().allMatch(Kinds::isNativeNumber)) {
            throw arguments.illegal(0, "vectors of numbers");
        }
        DataType type = types.stream().allMatch(element -> element == Types.FLOAT32) ? Types.FLOAT32 : Types.FLOAT64;
        boolean isNorm = types.size() == 1;
        return Binding.fallible(type, operands -> {
            Lists lefts = operands.lists(0);
            Lists rights = operands.lists(operands.count() - 1);
            double[] left = Vectors.toDoubles(lefts.elements());
            double[] right = Vectors.toDoubles(rights.elements());
            return operands.mapDoubles(type, row -> {
                if (lefts.length(row) != rights.length(row)) {
                    throw arguments.error(ErrorCode.SIZES_OF_ARRAYS_DONT_MATCH, "got vectors of different sizes");
                }
                double total = 0;
                for (int i = 0; i < lefts.length(row); i++) {
                    total = step.apply(total, left[lefts.start(row) + i], isNorm ? 0 : right[rights.start(row) + i]);
                }
                return finish.applyAsDouble(total);
            });
        });
    }
}
