package dev.pando.query.internal.function.logic;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.ByteRuns;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.cast.ExactCasts;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.order.Comparison;
import dev.pando.query.internal.function.order.Ordering;
import dev.pando.query.internal.value.ValueParser;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The comparison operators. A constant is converted to the other side's type where that loses nothing, and the other
 * side is never wrapped in a cast, so index analysis sees the column itself.
 */
public final class ComparisonFunctions {
    private static final int DATE_LENGTH = "YYYY-MM-DD".length();

    private ComparisonFunctions() {}

    public static void declare(Registry registry) {
        for (Comparison comparison : Comparison.values()) {
            registry.define(comparison.function(), 2, 2, arguments -> bind(comparison, arguments))
                    .rewrittenBy(arguments -> rewrite(comparison, arguments));
        }
    }

    private static @Nullable Expression rewrite(Comparison comparison, Arguments arguments) {
        if (arguments.type(0) instanceof TupleType left
                && arguments.type(1) instanceof TupleType right
                && left.elements().size() == right.elements().size()
                && !left.elements().isEmpty()) {
            return compareElements(comparison, arguments, left.elements().size());
        }
        if (arguments.type(0).equals(arguments.type(1))) {
            return null;
        }
        if ((arguments.type(0) instanceof DateType && Kinds.isNumber(arguments.type(1)))
                || (arguments.type(1) instanceof DateType && Kinds.isNumber(arguments.type(0)))) {
            throw incomparable(arguments, ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT);
        }
        for (int side = 1; side >= 0; side--) {
            DataType other = arguments.type(1 - side);
            if (!arguments.isConstant(side)) {
                continue;
            }
            Column converted = convertConstant(arguments, side, other);
            if (converted != null) {
                List<Expression> replaced = new ArrayList<>(arguments.all());
                Expression constant = new Constant(converted);
                replaced.set(
                        side,
                        arguments.get(side).type().isNullable() ? arguments.call("toNullable", constant) : constant);
                return arguments.resolver().call(comparison.function(), replaced);
            }
            if (other instanceof EnumType && Kinds.isString(arguments.type(side))) {
                if (comparison == Comparison.NOT_EQUALS) {
                    throw arguments.error(
                            ErrorCode.UNKNOWN_ELEMENT_OF_ENUM,
                            "finds no " + Quoting.string(arguments.constantString(side)) + " in " + other);
                }
                // ClickHouse finds nothing equal to, before or after a name that the enum lacks. NULL stays NULL.
                return arguments.call("notEquals", arguments.get(1 - side), arguments.get(1 - side));
            }
        }
        return null;
    }

    private static @Nullable Column convertConstant(Arguments arguments, int side, DataType to) {
        Column constant = arguments.constant(side);
        ZoneId zone = arguments.resolver().zone();
        if (constant instanceof BytesColumn text && Kinds.isString(constant.type()) && !Kinds.isString(to)) {
            return read(text, to, zone);
        }
        boolean isScalar =
                Kinds.isNumber(to) || to.representation() == Representation.LONG || to instanceof FixedStringType;
        if (!isScalar
                || arguments.isConstant(1 - side)
                || Kinds.isString(to) != Kinds.isString(constant.type())
                || (to instanceof EnumType && constant.type() instanceof EnumType)
                || (Kinds.isDateOrTime(to) && constant.type() instanceof DecimalType)
                || Ordering.between(constant.type(), to, zone).isEmpty()) {
            return null;
        }
        boolean[] lost = new boolean[1];
        Column converted = ExactCasts.convert(constant, to, zone, lost);
        return lost[0] ? null : converted;
    }

    /** Reads a string as the other side's type, or as a wider integer if that is too narrow. */
    private static @Nullable Column read(BytesColumn text, DataType to, ZoneId zone) {
        boolean isInteger = to instanceof IntegerType;
        for (DataType type : isInteger ? List.of(to, Types.INT64, Types.UINT64) : List.of(to)) {
            ColumnBuilder builder = ColumnBuilder.of(type, 1);
            ValueParser parser =
                    ValueParser.plain(type, zone, isInteger ? ValueParser.Mode.STRICT : ValueParser.Mode.LENIENT);
            boolean losesTime = type instanceof DateType && text.length(0) > DATE_LENGTH;
            if (!losesTime && parser.parse(text.bytes(), 0, text.length(0), builder)) {
                return builder.build();
            }
        }
        if (to instanceof EnumType) {
            return null;
        }
        throw ExactCasts.mismatch(text.toText(0), to);
    }

    /** Tuples compare through their elements, which gives NULL and NaN their usual meaning. */
    private static Expression compareElements(Comparison comparison, Arguments arguments, int size) {
        List<Expression> terms = new ArrayList<>();
        List<Expression> equalSoFar = new ArrayList<>();
        boolean isEquality = comparison == Comparison.EQUALS || comparison == Comparison.NOT_EQUALS;
        for (int i = 1; i <= size; i++) {
            Expression left = arguments.call("tupleElement", arguments.get(0), Constant.of(Types.UINT32, i));
            Expression right = arguments.call("tupleElement", arguments.get(1), Constant.of(Types.UINT32, i));
            List<Expression> term = new ArrayList<>(equalSoFar);
            String strict = comparison.test(-1) == 1 ? "less" : "greater";
            term.add(arguments.call(isEquality || i == size ? comparison.function() : strict, left, right));
            terms.add(join(arguments, "and", term));
            if (!isEquality) {
                equalSoFar.add(arguments.call("equals", left, right));
            }
        }
        return join(arguments, comparison == Comparison.EQUALS ? "and" : "or", terms);
    }

    private static Expression join(Arguments arguments, String operator, List<Expression> terms) {
        return terms.size() == 1 ? terms.get(0) : arguments.resolver().call(operator, terms);
    }

    private static Binding bind(Comparison comparison, Arguments arguments) {
        DataType left = arguments.type(0);
        DataType right = arguments.type(1);
        Ordering ordering = Ordering.between(left, right, arguments.resolver().zone())
                .orElseThrow(() -> incomparable(
                        arguments,
                        Kinds.isString(left) || Kinds.isString(right)
                                ? ErrorCode.NO_COMMON_TYPE
                                : ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT));
        boolean isSameType = left.equals(right);
        boolean isEquality = comparison == Comparison.EQUALS || comparison == Comparison.NOT_EQUALS;
        return Binding.total(Types.UINT8, operands -> {
                    Column first = operands.values(0);
                    Column second = operands.values(1);

                    if (isSameType && first instanceof BytesColumn && isEquality) {
                        return equalStrings(
                                operands.strings(0), operands.strings(1), comparison.test(0), operands.rows());
                    }
                    int firstMask = operands.mask(0);
                    int secondMask = operands.mask(1);
                    long[] results = new long[operands.rows()];
                    for (int row = 0; row < results.length; row++) {
                        results[row] =
                                comparison.test(ordering.compare(first, row & firstMask, second, row & secondMask));
                    }
                    return new LongColumn(Types.UINT8, results);
                })
                .preferring(operands -> NumberComparisons.apply(comparison, operands));
    }

    private static Column equalStrings(Strings left, Strings right, int whenEqual, int rows) {
        long[] results = new long[rows];
        for (int row = 0; row < rows; row++) {
            int length = left.end(row) - left.start(row);
            boolean equal = length == right.end(row) - right.start(row)
                    && ByteRuns.areEqual(left.bytes(), left.start(row), right.bytes(), right.start(row), length);
            results[row] = equal ? whenEqual : 1 - whenEqual;
        }
        return new LongColumn(Types.UINT8, results);
    }

    private static PandoException incomparable(Arguments arguments, ErrorCode code) {
        return arguments.error(code, "cannot compare " + arguments.type(0) + " with " + arguments.type(1));
    }
}
