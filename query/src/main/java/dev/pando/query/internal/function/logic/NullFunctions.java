package dev.pando.query.internal.function.logic;

import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.DataType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Functions that test for NULL, make it or take it away. */
public final class NullFunctions {
    private static final Expression NULL = Constant.of(Kinds.NULL, null);

    private NullFunctions() {}

    public static void declare(Registry registry) {
        registry.define("isNull", 1, 1, arguments -> testNull(true)).anyCase().with(Trait.SEES_NULLS);
        registry.define("isNotNull", 1, 1, arguments -> testNull(false)).with(Trait.SEES_NULLS);
        registry.define("assumeNotNull", 1, 1, NullFunctions::assumeNotNull).with(Trait.SEES_NULLS);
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
        registry.rewrite("ifNull", 2, 2, NullFunctions::coalesce).anyCase().with(Trait.SEES_NULLS);
        registry.rewrite("coalesce", 0, Registry.MANY, NullFunctions::coalesce)
                .anyCase()
                .with(Trait.SEES_NULLS);
        registry.rewrite("isNotDistinctFrom", 2, 2, NullFunctions::isSame).with(Trait.SEES_NULLS);
        registry.rewrite("isDistinctFrom", 2, 2, arguments -> arguments.call("not", isSame(arguments)))
                .with(Trait.SEES_NULLS);

        registry.formula("isZeroOrNull(x)", "ifNull(x = 0, 1)").with(Trait.SEES_NULLS);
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

    private static Expression isSame(Arguments arguments) {
        Expression bothNull = arguments.call(
                "and", arguments.call("isNull", arguments.get(0)), arguments.call("isNull", arguments.get(1)));
        return arguments.call("ifNull", arguments.call("equals", arguments.get(0), arguments.get(1)), bothNull);
    }
}
