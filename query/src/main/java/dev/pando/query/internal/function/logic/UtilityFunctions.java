package dev.pando.query.internal.function.logic;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.time.Duration;

/** Functions that look at types and blocks, or steer evaluation. */
public final class UtilityFunctions {
    private static final double LONGEST_SLEEP_SECONDS = 3;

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

        registry.define("sleep", 1, 1, arguments -> sleep(arguments, false)).with(Trait.RANDOM);
        registry.define("sleepEachRow", 1, 1, arguments -> sleep(arguments, true))
                .with(Trait.RANDOM);
        registry.rewrite("indexHint", 0, Registry.MANY, arguments -> flag(true)).with(Trait.SEES_NULLS);
        registry.rewrite("isConstant", 1, 1, arguments -> flag(arguments.get(0) instanceof Constant))
                .with(Trait.SEES_NULLS);
        registry.rewrite("isNullable", 1, 1, arguments -> flag(arguments.type(0).isNullable()))
                .with(Trait.SEES_NULLS);
        registry.rewrite(
                        "defaultValueOfTypeName",
                        0,
                        0,
                        arguments ->
                                new Constant(Column.ofDefault(arguments.requestedType(), 1), arguments.requestedType()))
                .with(Trait.TYPED);
        registry.rewrite("getSizeOfEnumType", 1, 1, arguments -> {
            EnumType type = (EnumType) arguments.require(0, EnumType.class::isInstance, "an enum");
            return Constant.of(
                    IntegerType.of(type.bits(), false), type.elements().size());
        });
        registry.define(
                        "byteSize",
                        1,
                        Registry.MANY,
                        arguments -> Binding.total(Types.UINT64, operands -> {
                            Column all = TupleColumn.of(operands.columns(), operands.rows());
                            return operands.mapRows(Types.UINT64, row -> byteSize(all, row));
                        }))
                .with(Trait.SEES_NULLS);
        registry.define(
                        "blockSize",
                        0,
                        0,
                        arguments -> Binding.total(
                                Types.UINT64, operands -> operands.mapRows(Types.UINT64, row -> operands.rows())))
                .with(Trait.RANDOM);
        registry.define(
                        "rowNumberInBlock",
                        0,
                        0,
                        arguments ->
                                Binding.total(Types.UINT64, operands -> operands.mapRows(Types.UINT64, row -> row)))
                .with(Trait.RANDOM);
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

    private static Expression flag(boolean value) {
        return Constant.of(Types.UINT8, value ? 1 : 0);
    }

    private static Binding sleep(Arguments arguments, boolean forEachRow) {
        arguments.requireNumber(0);
        double seconds = Vectors.toDoubles(arguments.constant(0))[0];
        if (!(seconds >= 0)) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "takes seconds from 0 on");
        }
        return Binding.fallible(Types.UINT8, operands -> {
            double total = seconds * (forEachRow ? operands.rows() : 1);
            if (total > LONGEST_SLEEP_SECONDS) {
                throw arguments.error(
                        ErrorCode.TOO_SLOW, "may take up to 3 seconds for a block, but would take " + total);
            }
            arguments.resolver().scheduler().sleep(Duration.ofNanos((long) (total * 1e9)));
            return Column.ofDefault(Types.UINT8, operands.rows());
        });
    }

    /** Returns what a value takes in ClickHouse's memory, where an offset has 8 bytes. */
    private static long byteSize(Column column, int row) {
        if (column instanceof NullableColumn nullable) {
            return 1 + byteSize(nullable.values(), row);
        }
        if (column instanceof BytesColumn strings) {
            return strings.length(row) + (column.type() instanceof FixedStringType ? 0L : Long.BYTES);
        }
        long size = 0;
        if (column instanceof ArrayColumn arrays) {
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                size += byteSize(arrays.elements(), i);
            }
            return Long.BYTES + size;
        }
        if (column instanceof TupleColumn tuples) {
            for (int i = 0; i < tuples.elements().size(); i++) {
                size += byteSize(tuples.elements().get(i), row);
            }
            return size;
        }
        return column.type() instanceof NothingType ? 0 : Kinds.bits(column.type()) / Byte.SIZE;
    }
}
