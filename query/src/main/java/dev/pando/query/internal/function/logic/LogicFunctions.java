package dev.pando.query.internal.function.logic;

import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Arrays;

/** Three-valued logic. The evaluator does the short-circuiting. */
public final class LogicFunctions {
    private LogicFunctions() {}

    public static void declare(Registry registry) {
        registry.define("and", 2, Registry.MANY, arguments -> connective(arguments, false))
                .with(Trait.SEES_NULLS);
        registry.define("or", 2, Registry.MANY, arguments -> connective(arguments, true))
                .with(Trait.SEES_NULLS);
        registry.define("xor", 2, Registry.MANY, arguments -> parity(arguments, 0));
        registry.define("not", 1, 1, arguments -> parity(arguments, 1)).anyCase();
    }

    private static DataType resultType(Arguments arguments) {
        boolean anyBool = false;
        for (int i = 0; i < arguments.count(); i++) {
            anyBool |= arguments.require(i, Kinds::isCondition, "a number").nonNull() == IntegerType.BOOL;
        }
        return anyBool ? Types.BOOL : Types.UINT8;
    }

    /** One operand of the {@code deciding} value settles a row; failing that, a NULL makes it NULL. */
    private static Binding connective(Arguments arguments, boolean deciding) {
        DataType type = resultType(arguments);
        boolean isNullable =
                arguments.all().stream().anyMatch(argument -> argument.type().isNullable());
        if (!isNullable) {
            return Binding.total(type, operands -> new LongColumn(type, connect(operands, deciding)));
        }
        return Binding.total(Types.nullable(type), operands -> {
            int rows = operands.rows();
            boolean[] decided = new boolean[rows];
            boolean[] nulls = new boolean[rows];
            for (int i = 0; i < operands.count(); i++) {
                boolean[] truth = Vectors.truth(operands.raw(i));
                if (operands.raw(i).type().isNullable()) {
                    boolean[] unknown = ((NullableColumn) operands.flat(i)).nulls();
                    for (int row = 0; row < rows; row++) {
                        nulls[row] |= unknown[row];
                        truth[row] |= unknown[row] && !deciding;
                    }
                }
                for (int row = 0; row < rows; row++) {
                    decided[row] |= truth[row] == deciding;
                }
            }
            long[] results = new long[rows];
            for (int row = 0; row < rows; row++) {
                results[row] = decided[row] == deciding ? 1 : 0;
                nulls[row] &= !decided[row];
            }
            return new NullableColumn(new LongColumn(type, results), nulls);
        });
    }

    /** A conjunction is the negation of the disjunction of negations. */
    private static long[] connect(Operands operands, boolean deciding) {
        long negation = deciding ? 0 : 1;
        long[] results = new long[operands.rows()];
        for (Column operand : operands.columns()) {
            long[] truth = Vectors.truthAsLongs(operand);
            for (int row = 0; row < results.length; row++) {
                results[row] |= ((truth[row] | -truth[row]) >>> 63) ^ negation;
            }
        }
        for (int row = 0; !deciding && row < results.length; row++) {
            results[row] ^= 1;
        }
        return results;
    }

    private static Binding parity(Arguments arguments, long start) {
        DataType type = resultType(arguments);
        return Binding.total(type, operands -> {
            long[] results = new long[operands.rows()];
            Arrays.fill(results, start);
            for (Column operand : operands.columns()) {
                long[] truth = Vectors.truthAsLongs(operand);
                for (int row = 0; row < results.length; row++) {
                    results[row] ^= (truth[row] | -truth[row]) >>> 63;
                }
            }
            return new LongColumn(type, results);
        });
    }
}
