package dev.pando.query.internal.function.logic;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Representation;
import dev.pando.query.internal.function.cast.CommonType;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions that choose among their arguments by conditions. */
public final class ConditionalFunctions {
    private ConditionalFunctions() {}

    public static void declare(Registry registry) {
        registry.define("if", 3, 3, ConditionalFunctions::choose)
                .rewrittenBy(ConditionalFunctions::unifyBranches)
                .anyCase()
                .with(Trait.SEES_NULLS);
        registry.define("multiIf", 3, Registry.MANY, ConditionalFunctions::choose)
                .rewrittenBy(ConditionalFunctions::unifyBranches)
                .alias("caseWithoutExpr", "caseWithoutExpression")
                .with(Trait.SEES_NULLS);
        registry.rewrite("caseWithExpression", 4, Registry.MANY, ConditionalFunctions::caseOf)
                .alias("caseWithExpr")
                .with(Trait.SEES_NULLS);
        registry.rewrite("transform", 3, 4, ConditionalFunctions::transform).with(Trait.SEES_NULLS);

        registry.rewrite("firstNonDefault", 1, Registry.MANY, ConditionalFunctions::firstNonDefault)
                .anyCase()
                .with(Trait.SEES_NULLS);
    }

    private static boolean isBranch(int index, int count) {
        return index % 2 == 1 || index == count - 1;
    }

    private static @Nullable Expression unifyBranches(Arguments arguments) {
        int count = arguments.count();
        if (count % 2 == 0) {
            throw arguments.error(ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "takes an odd number of arguments");
        }
        List<Expression> branches = IntStream.range(0, count)
                .filter(i -> isBranch(i, count))
                .mapToObj(arguments::get)
                .toList();
        DataType type = CommonType.ofExpressions(branches).plain();
        if (branches.stream().allMatch(branch -> branch.type().plain().equals(type))) {
            return null;
        }
        return arguments
                .resolver()
                .call(
                        arguments.name(),
                        IntStream.range(0, count)
                                .mapToObj(i -> isBranch(i, count)
                                        ? arguments.resolver().cast(arguments.get(i), type)
                                        : arguments.get(i))
                                .toList());
    }

    private static Binding choose(Arguments arguments) {
        int last = arguments.count() - 1;
        for (int i = 0; i < last; i += 2) {
            arguments.require(i, Kinds::isCondition, "a condition");
        }
        return Binding.total(arguments.type(last), operands -> {
            if (arguments.type(last).representation() == Representation.LONG) {
                return chooseLongs(operands, arguments.type(last));
            }
            int[] chosen = new int[operands.rows()];
            Arrays.fill(chosen, last);
            for (int i = last - 2; i >= 0; i -= 2) {
                long[] truth = Vectors.truthAsLongs(operands.raw(i));
                for (int row = 0; row < chosen.length; row++) {
                    chosen[row] += (i + 1 - chosen[row]) & -Vectors.isNotZero(truth[row]);
                }
            }
            return ChosenRows.gather(operands, chosen, arguments.type(last));
        });
    }

    private static Column chooseLongs(Operands operands, DataType type) {
        long[] results = new long[operands.rows()];
        Longs otherwise = operands.longs(operands.count() - 1);
        for (int i = operands.count() - 3; i >= 0; i -= 2) {
            blend(Vectors.truthAsLongs(operands.raw(i)), operands.longs(i + 1), otherwise, results);
            otherwise = Longs.of(results);
        }
        return new LongColumn(type, results);
    }

    private static void blend(long[] condition, Longs whenTrue, Longs whenFalse, long[] results) {
        for (int row = 0; row < results.length; row++) {
            long other = whenFalse.get(row);
            results[row] = other ^ ((other ^ whenTrue.get(row)) & ((condition[row] | -condition[row]) >> 63));
        }
    }

    private static Expression caseOf(Arguments arguments) {
        List<Expression> rewritten = new ArrayList<>(arguments.all().subList(1, arguments.count()));
        for (int i = 0; i + 1 < rewritten.size(); i += 2) {
            rewritten.set(i, arguments.call("equals", arguments.get(0), rewritten.get(i)));
        }
        return arguments.resolver().call("multiIf", rewritten);
    }

    private static Expression transform(Arguments arguments) {
        arguments.requireArray(1);
        arguments.requireArray(2);
        if (((ArrayColumn) arguments.constant(1)).length(0) != ((ArrayColumn) arguments.constant(2)).length(0)) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "needs two arrays of the same size");
        }
        Expression position = arguments.call("indexOf", arguments.get(1), arguments.get(0));
        return arguments.call(
                "if",
                position,
                arguments.call("arrayElement", arguments.get(2), position),
                arguments.get(arguments.count() == 4 ? 3 : 0));
    }

    private static Expression firstNonDefault(Arguments arguments) {
        List<Expression> branches = new ArrayList<>();
        for (Expression value : arguments.all()) {
            branches.add(Formula.of("x", "isDistinctFrom(x, defaultValueOfArgumentType(x))")
                    .apply(arguments, value));
            branches.add(value);
        }
        branches.add(new Constant(Column.ofDefault(CommonType.ofExpressions(arguments.all()), 1)));
        return arguments.resolver().call("multiIf", branches);
    }
}
