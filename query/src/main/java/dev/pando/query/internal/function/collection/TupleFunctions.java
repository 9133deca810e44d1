package dev.pando.query.internal.function.collection;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds tuples and takes them apart. */
public final class TupleFunctions {
    private TupleFunctions() {}

    public static void declare(Registry registry) {
        registry.define("tuple", 0, Registry.MANY, TupleFunctions::tuple).with(Trait.SEES_NULLS);
        registry.define("tupleElement", 2, 3, TupleFunctions::element)
                .rewrittenBy(TupleFunctions::knownElement)
                .with(Trait.SEES_NULLS);
        registry.rewrite(
                "tupleConcat",
                1,
                Registry.MANY,
                arguments -> arguments
                        .resolver()
                        .call(
                                "tuple",
                                arguments.all().stream()
                                        .flatMap(tuple -> elements(arguments, tuple).stream())
                                        .toList()));
        registry.rewrite("tupleNames", 1, 1, TupleFunctions::names);
        registry.rewrite(
                "tupleToNameValuePairs",
                1,
                1,
                arguments -> arguments.call(
                        "arrayZip",
                        names(arguments),
                        arguments.resolver().call("array", elements(arguments, arguments.get(0)))));
        registry.rewrite("tupleNegate", 1, 1, arguments -> eachElement(arguments, "negate"));
        registry.rewrite("tuplePlus", 2, Registry.MANY, arguments -> inTurn(arguments, "plus"))
                .anyCase("vectorSum");
        registry.rewrite("tupleMinus", 2, Registry.MANY, arguments -> inTurn(arguments, "minus"))
                .anyCase("vectorDifference");
        for (String operator : List.of("multiply", "divide", "intDiv", "intDivOrZero", "modulo")) {
            String name = "tuple" + Character.toUpperCase(operator.charAt(0)) + operator.substring(1);
            registry.rewrite(name, 2, Registry.MANY, arguments -> inTurn(arguments, operator));
            registry.rewrite(name + "ByNumber", 2, 2, arguments -> eachElement(arguments, operator));
        }
        registry.rewrite(
                "tupleHammingDistance", 2, 2, arguments -> sum(arguments, eachElement(arguments, "notEquals")));
    }

    public static List<Expression> elements(Arguments arguments, Expression tuple) {
        if (!(tuple.type().plain() instanceof TupleType type)) {
            throw arguments.error(ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT, "takes tuples, but got " + tuple.type());
        }
        return IntStream.rangeClosed(1, type.elements().size())
                .mapToObj(i -> arguments.call("tupleElement", tuple, Constant.of(Types.UINT32, i)))
                .toList();
    }

    static Expression sum(Arguments arguments, Expression tuple) {
        return elements(arguments, tuple).stream()
                .reduce((left, right) -> arguments.call("plus", left, right))
                .orElse(Constant.of(Types.UINT8, 0));
    }

    /** Applies a function to the corresponding elements of tuples. An argument that is no tuple goes with each. */
    public static Expression eachElement(Arguments arguments, String function) {
        int size = elements(
                        arguments, arguments.get(arguments.type(0) instanceof TupleType ? 0 : arguments.count() - 1))
                .size();
        List<List<Expression>> operands = arguments.all().stream()
                .map(operand -> operand.type().plain() instanceof TupleType
                        ? elements(arguments, operand)
                        : Collections.nCopies(size, operand))
                .toList();
        if (operands.stream().anyMatch(elements -> elements.size() != size)) {
            throw arguments.error(ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT, "takes tuples of one size");
        }
        return arguments
                .resolver()
                .call(
                        "tuple",
                        IntStream.range(0, size)
                                .mapToObj(i -> arguments
                                        .resolver()
                                        .call(
                                                function,
                                                operands.stream()
                                                        .map(elements -> elements.get(i))
                                                        .toList()))
                                .toList());
    }

    private static Expression inTurn(Arguments arguments, String function) {
        return arguments.all().stream()
                .reduce((left, right) -> eachElement(arguments.with(List.of(left, right)), function))
                .orElseThrow();
    }

    private static Expression names(Arguments arguments) {
        TupleType type = (TupleType) arguments.require(0, TupleType.class::isInstance, "a tuple");
        return Constant.of(
                Types.array(Types.STRING),
                type.names().isEmpty()
                        ? IntStream.rangeClosed(1, type.elements().size())
                                .mapToObj(Integer::toString)
                                .toList()
                        : type.names());
    }

    private static Binding tuple(Arguments arguments) {
        TupleType type =
                new TupleType(arguments.all().stream().map(Expression::type).toList());
        return Binding.total(type, operands -> new TupleColumn(type, operands.columns(), operands.rows()));
    }

    private static @Nullable Expression knownElement(Arguments arguments) {
        int position = position(arguments);
        if (position < 0) {
            return arguments.get(2);
        }
        return arguments.get(0) instanceof Expression.Call call
                        && call.function().equals("tuple")
                ? call.arguments().get(position)
                : null;
    }

    /** Returns the element that is asked for, or -1 if there is none and the call has a default. */
    private static int position(Arguments arguments) {
        DataType type = arguments.type(0).nonNull();
        while (type instanceof ArrayType array) {
            type = array.element().nonNull();
        }
        if (!(type instanceof TupleType tuple)) {
            throw arguments.illegal(0, "a tuple or an array of tuples");
        }
        long position = Kinds.isString(arguments.type(1))
                ? tuple.names().indexOf(arguments.constantString(1))
                : arguments.constantLong(1)
                        + (arguments.constantLong(1) < 0 ? tuple.elements().size() : -1);
        if (position >= 0 && position < tuple.elements().size()) {
            return (int) position;
        }
        if (arguments.count() == 3) {
            return -1;
        }
        throw arguments.error(
                ErrorCode.NOT_FOUND_COLUMN_IN_BLOCK,
                "finds no element " + arguments.constant(1).get(0) + " in " + tuple);
    }

    private static Binding element(Arguments arguments) {
        int position = position(arguments);
        DataType type = arguments.get(0).type() instanceof TupleType tuple
                ? tuple.elements().get(position)
                : element(Vectors.empty(arguments.type(0)), position).type();
        return Binding.total(type, operands -> element(operands.flat(0), position));
    }

    private static Column element(Column column, int position) {
        if (column instanceof ArrayColumn arrays) {
            Column elements = element(arrays.elements(), position);
            return new ArrayColumn(Types.array(elements.type()), elements, arrays.offsets(), arrays.size());
        }
        if (column instanceof NullableColumn nullable) {
            return Vectors.withNulls(element(nullable.values(), position), nullable.nulls());
        }
        return ((TupleColumn) column).elements().get(position);
    }
}
