package dev.pando.query.internal.function.logic;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;

/** Functions that look at types, steer evaluation, or draw random numbers. */
public final class UtilityFunctions {
    private UtilityFunctions() {}

    public static void declare(Registry registry) {
        registry.rewrite(
                        "toTypeName",
                        1,
                        1,
                        arguments -> Constant.of(
                                Types.STRING, arguments.get(0).type().toString()))
                .with(Trait.SEES_NULLS);
        registry.rewrite(
                        "defaultValueOfArgumentType",
                        1,
                        1,
                        arguments -> new Constant(
                                Column.ofDefault(arguments.type(0), 1),
                                arguments.get(0).type()))
                .with(Trait.SEES_NULLS);
        registry.rewrite(
                        "toLowCardinality",
                        1,
                        1,
                        arguments ->
                                arguments.resolver().cast(arguments.get(0), Types.lowCardinality(arguments.type(0))))
                .with(Trait.SEES_NULLS);
        registry.rewrite("identity", 1, 1, arguments -> arguments.get(0)).with(Trait.SEES_NULLS);
        registry.define(
                        "materialize",
                        1,
                        1,
                        arguments -> Binding.total(arguments.get(0).type(), operands -> operands.flat(0))
                                .increasing())
                .with(Trait.SEES_NULLS, Trait.NEVER_FOLDED);
        registry.define(
                        "ignore",
                        0,
                        Registry.MANY,
                        arguments ->
                                Binding.total(Types.UINT8, operands -> Column.ofDefault(Types.UINT8, operands.rows())))
                .with(Trait.SEES_NULLS);
        registry.define("throwIf", 1, 2, UtilityFunctions::throwIf);

        // The argument only makes two calls differ, so that they are not computed as one.
        registry.define("rand", 0, 1, arguments -> random(arguments, IntegerType.UINT32))
                .anyCase()
                .alias("rand32")
                .with(Trait.RANDOM, Trait.SEES_NULLS);
        registry.define("rand64", 0, 1, arguments -> random(arguments, IntegerType.UINT64))
                .with(Trait.RANDOM, Trait.SEES_NULLS);
        registry.rewrite(
                        "randCanonical",
                        0,
                        1,
                        arguments -> arguments.call(
                                "divide",
                                arguments.call(
                                        "bitShiftRight",
                                        arguments.resolver().call("rand64", arguments.all()),
                                        Constant.of(Types.UINT8, 11)),
                                Constant.of(Types.FLOAT64, 0x1p53)))
                .with(Trait.SEES_NULLS);
        registry.define("generateUUIDv4", 0, 1, UtilityFunctions::randomUuid).with(Trait.RANDOM, Trait.SEES_NULLS);
    }

    private static Binding throwIf(Arguments arguments) {
        arguments.require(0, Kinds::isNativeNumber, "a number");
        String message =
                arguments.count() == 2 ? arguments.constantString(1) : "Value passed to 'throwIf' function is non-zero";
        return Binding.fallible(Types.UINT8, operands -> {
            for (boolean isSet : Vectors.truth(operands.raw(0))) {
                if (isSet) {
                    throw new PandoException(ErrorCode.FUNCTION_THROW_IF_VALUE_IS_NON_ZERO, message);
                }
            }
            return Column.ofDefault(Types.UINT8, operands.rows());
        });
    }

    private static Binding random(Arguments arguments, IntegerType type) {
        Scheduler scheduler = arguments.resolver().scheduler();
        return Binding.total(type, operands -> {
            long seed = scheduler.randomLong();
            return operands.mapRows(type, row -> type.wrap(draw(seed, row)));
        });
    }

    private static Binding randomUuid(Arguments arguments) {
        Scheduler scheduler = arguments.resolver().scheduler();
        return Binding.total(Types.UUID, operands -> {
            long highSeed = scheduler.randomLong();
            long lowSeed = scheduler.randomLong();
            WideColumn.Builder results = new WideColumn.Builder(Types.UUID, operands.rows());
            for (int row = 0; row < operands.rows(); row++) {
                results.append((draw(highSeed, row) & ~0xF000L) | 0x4000, (draw(lowSeed, row) >>> 2) | Long.MIN_VALUE);
            }
            return results.build();
        });
    }

    /** Stretches one number from the scheduler over a block, by SplitMix64. */
    private static long draw(long seed, int row) {
        long bits = seed + row * 0x9E37_79B9_7F4A_7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return bits ^ (bits >>> 31);
    }
}
