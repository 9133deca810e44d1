package dev.pando.query.internal.function.logic;

import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.cast.Casts;
import dev.pando.query.internal.function.cast.CommonType;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code least}, {@code greatest} and {@code clamp}. */
public final class ExtremeFunctions {
    private ExtremeFunctions() {}

    public static void declare(Registry registry) {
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
                    return ChosenRows.gather(new Operands(values, chosen.length), chosen, type);
                })
                .failingIf(casts.stream().anyMatch(Binding::canFail));
    }

    private static boolean isNaN(Column column, int row) {
        return Vectors.withoutNulls(column) instanceof DoubleColumn doubles && Double.isNaN(doubles.values()[row]);
    }
}
