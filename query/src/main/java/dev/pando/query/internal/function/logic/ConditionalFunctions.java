package dev.pando.query.internal.function.logic;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.cast.Casts;
import dev.pando.query.internal.function.cast.CommonType;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Doubles;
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

/** Functions that choose among their arguments, and those that test for NULL or take it away. */
public final class ConditionalFunctions {
    private static final Expression NULL = Constant.of(Kinds.NULL, null);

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

        registry.define("isNull", 1, 1, arguments -> testNull(true)).anyCase().with(Trait.SEES_NULLS);
        registry.define("isNotNull", 1, 1, arguments -> testNull(false)).with(Trait.SEES_NULLS);
        registry.define("assumeNotNull", 1, 1, ConditionalFunctions::assumeNotNull)
                .with(Trait.SEES_NULLS);
        registry.rewrite(
                        "toNullable",
                        1,
                        1,
                        arguments -> arguments
                                .resolver()
                                .cast(
                                        arguments.get(0),
                                        Types.nullable(arguments.get(0).type())))
                .with(Trait.SEES_NULLS);
        registry.rewrite(
                        "nullIf",
                        2,
                        2,
                        arguments -> arguments.call(
                                "if",
                                arguments.call("equals", arguments.get(0), arguments.get(1)),
                                NULL,
                                arguments.get(0)))
                .anyCase()
                .with(Trait.SEES_NULLS);
        registry.rewrite("ifNull", 2, 2, ConditionalFunctions::coalesce)
                .anyCase()
                .with(Trait.SEES_NULLS);
        registry.rewrite("coalesce", 0, Registry.MANY, ConditionalFunctions::coalesce)
                .anyCase()
                .with(Trait.SEES_NULLS);
        registry.rewrite("isNotDistinctFrom", 2, 2, ConditionalFunctions::isSame)
                .with(Trait.SEES_NULLS);
        registry.rewrite("isDistinctFrom", 2, 2, arguments -> arguments.call("not", isSame(arguments)))
                .with(Trait.SEES_NULLS);

        registry.formula("isZeroOrNull(x)", "ifNull(x = 0, 1)").with(Trait.SEES_NULLS);
        registry.rewrite("firstNonDefault", 1, Registry.MANY, ConditionalFunctions::firstNonDefault)
                .anyCase()
                .with(Trait.SEES_NULLS);
        registry.formula(
                "clamp(x, low, high)",
                "if(throwIf(low > high, 'The lower bound of clamp is above the upper'), x, least(greatest(x, low), high))");
        registry.define("least", 1, Registry.MANY, arguments -> extreme(arguments, -1))
                .rewrittenBy(arguments -> ofMixedSigns(arguments, "if(a < b, toInt64(a), toInt64(b))"))
                .anyCase()
                .with(Trait.SEES_NULLS);
        registry.define("greatest", 1, Registry.MANY, arguments -> extreme(arguments, 1))
                .rewrittenBy(arguments -> ofMixedSigns(arguments, "if(a > b, toUInt64(a), toUInt64(b))"))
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
            return gather(operands, chosen, arguments.type(last));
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

    /** Takes each row from the operand that is chosen for it. */
    private static Column gather(Operands operands, int[] chosen, DataType type) {
        if (type.representation() == Representation.LONG) {
            Longs[] sources = new Longs[operands.count()];
            for (int i = 0; i < sources.length; i++) {
                if (operands.raw(i).type().equals(type)) {
                    sources[i] = operands.longs(i);
                }
            }
            long[] results = new long[chosen.length];
            for (int row = 0; row < chosen.length; row++) {
                results[row] = sources[chosen[row]].get(row);
            }
            return new LongColumn(type, results);
        }
        if (type.representation() == Representation.BYTES) {
            return gatherStrings(operands, chosen, type);
        }
        if (type.representation() == Representation.DOUBLE) {
            return gatherDoubles(operands, chosen, type);
        }
        ColumnBuilder results = ColumnBuilder.of(type, chosen.length);
        for (int row = 0; row < chosen.length; row++) {
            results.append(operands.raw(chosen[row]), row);
        }
        return results.build();
    }

    private static Column gatherDoubles(Operands operands, int[] chosen, DataType type) {
        Doubles[] sources = new Doubles[operands.count()];
        for (int i = 0; i < sources.length; i++) {
            if (operands.raw(i).type().equals(type)) {
                sources[i] = operands.doubles(i);
            }
        }
        double[] results = new double[chosen.length];
        for (int row = 0; row < chosen.length; row++) {
            results[row] = sources[chosen[row]].get(row);
        }
        return new DoubleColumn(type, results);
    }

    /** Returns a dictionary of all operands' strings, so that constants and entries are not copied for each row. */
    private static Column gatherStrings(Operands operands, int[] chosen, DataType type) {
        List<Column> entries = new ArrayList<>();
        int[] codes = new int[chosen.length];
        for (int i = 0, first = 0; i < operands.count(); i++) {
            if (operands.raw(i).type().equals(type)) {
                int[] own = operands.raw(i) instanceof DictionaryColumn dictionary ? dictionary.codes() : null;
                Column strings = operands.raw(i) instanceof DictionaryColumn dictionary
                        ? dictionary.entries()
                        : operands.values(i);
                int mask = operands.mask(i);
                for (int row = 0; row < codes.length; row++) {
                    int isChosen = ((chosen[row] ^ i) - 1) >> 31;
                    codes[row] |= isChosen & (first + (own == null ? row & mask : own[row]));
                }
                entries.add(strings);
                first += strings.size();
            }
        }
        Column result = new DictionaryColumn((BytesColumn) Column.concatenate(entries), codes, codes.length);
        return entries.stream().mapToLong(Column::size).sum() > codes.length ? result.flat() : result;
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

    private static Binding testNull(boolean wanted) {
        return Binding.total(Types.UINT8, operands -> {
            Column values = operands.raw(0);
            return operands.mapRows(Types.UINT8, row -> values.isNull(row) == wanted ? 1 : 0);
        });
    }

    /** A NULL becomes the default, since what lies under it may differ between replicas. */
    private static Binding assumeNotNull(Arguments arguments) {
        DataType values = arguments.type(0).nonNull();
        DataType type = arguments.get(0).type() instanceof LowCardinalityType ? Types.lowCardinality(values) : values;
        return Binding.total(type, operands -> {
            Column source = operands.raw(0);
            int[] rows = new int[source.size()];
            Arrays.setAll(rows, row -> source.isNull(row) ? rows.length : row);
            return Vectors.takeOrDefault(Vectors.withoutNulls(source), rows);
        });
    }

    private static Expression coalesce(Arguments arguments) {
        List<Expression> candidates = arguments.all().stream()
                .filter(value -> !value.type().equals(Kinds.NULL))
                .toList();
        List<Expression> rewritten = new ArrayList<>();
        for (int i = 0; i < candidates.size(); i++) {
            Expression value = candidates.get(i);
            if (i == candidates.size() - 1 || !value.type().isNullable()) {
                rewritten.add(value);
                break;
            }
            rewritten.add(arguments.call("isNotNull", value));
            rewritten.add(arguments.call("assumeNotNull", value));
        }
        if (rewritten.size() <= 1) {
            return rewritten.isEmpty() ? NULL : rewritten.get(0);
        }
        return arguments.resolver().call("multiIf", rewritten);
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

    private static Expression isSame(Arguments arguments) {
        Expression bothNull = arguments.call(
                "and", arguments.call("isNull", arguments.get(0)), arguments.call("isNull", arguments.get(1)));
        return arguments.call("ifNull", arguments.call("equals", arguments.get(0), arguments.get(1)), bothNull);
    }

    /** No type holds both a UInt64 and a signed integer, but the lesser fits an Int64, and the greater a UInt64. */
    private static @Nullable Expression ofMixedSigns(Arguments arguments, String sql) {
        boolean isMixed = arguments.count() == 2
                && IntStream.range(0, 2)
                        .anyMatch(i -> arguments.type(i) == Types.UINT64
                                && arguments.type(1 - i) instanceof IntegerType other
                                && other.isSigned());
        return isMixed ? Formula.of("a, b", sql).rewrite(arguments) : null;
    }

    /** Picks the least or greatest argument that is not NULL. */
    private static Binding extreme(Arguments arguments, int direction) {
        DataType common = CommonType.ofExpressions(arguments.all()).plain();
        boolean isPair = arguments.count() == 2 && !common.isNullable();
        DataType type = isPair && common == Types.BOOL ? Types.UINT8 : common;
        List<Binding> casts = IntStream.range(0, arguments.count())
                .mapToObj(i -> Casts.between(
                        arguments.type(i), type, arguments.resolver().zone()))
                .toList();
        return Binding.total(type, operands -> {
                    List<Column> values = IntStream.range(0, casts.size())
                            .mapToObj(i -> casts.get(i).apply(operands.raw(i)))
                            .toList();
                    int[] chosen = new int[operands.rows()];
                    for (int i = 1; i < values.size(); i++) {
                        Column candidate = values.get(i);
                        for (int row = 0; row < chosen.length; row++) {
                            Column best = values.get(chosen[row]);
                            // Of two numbers, ClickHouse takes the second if either is NaN. Of more, it takes one that
                            // is not.
                            if (!candidate.isNull(row)
                                    && (best.isNull(row)
                                            || isNaN(best, row)
                                            || (isNaN(candidate, row)
                                                    ? isPair
                                                    : Integer.signum(candidate.compare(row, best, row))
                                                            == direction))) {
                                chosen[row] = i;
                            }
                        }
                    }
                    return gather(new Operands(values, chosen.length), chosen, type);
                })
                .failingIf(casts.stream().anyMatch(Binding::canFail));
    }

    private static boolean isNaN(Column column, int row) {
        return Vectors.withoutNulls(column) instanceof DoubleColumn doubles && Double.isNaN(doubles.values()[row]);
    }
}
