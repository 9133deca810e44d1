package dev.pando.query.internal.aggregate;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A call of an aggregate function, with the checks that declarations make of it. Its types are plain. */
record Signature(String name, List<LiteralNode> parameters, List<DataType> arguments) {
    /** Returns the only argument of a function that takes no parameters. */
    DataType only() {
        return withoutParameters().arity(1, 1).arguments.get(0);
    }

    Signature arity(int least, int most) {
        if (arguments.size() < least || arguments.size() > most) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "Aggregate function %s takes %s, not %d"
                            .formatted(name, range(least, most, "argument"), arguments.size()));
        }
        return this;
    }

    Signature parameterCount(int least, int most) {
        if (parameters.size() < least || parameters.size() > most) {
            throw badParameters(range(least, most, "parameter"));
        }
        return this;
    }

    private static String range(int least, int most, String noun) {
        return least + (least == most ? "" : (most == Integer.MAX_VALUE ? " or more" : " to " + most)) + " " + noun
                + (most == 1 ? "" : "s");
    }

    Signature withoutParameters() {
        return parameterCount(0, 0);
    }

    /** Checks the types of the arguments from {@code first} up to, and without, {@code end}. */
    Signature require(int first, int end, Predicate<DataType> accepted) {
        if (!arguments.subList(first, end).stream().allMatch(accepted)) {
            throw illegalTypes();
        }
        return this;
    }

    double number(int index) {
        if (parameters.get(index) instanceof NumberLiteral number) {
            return number.doubleValue();
        }
        throw badParameters("a number as parameter " + (index + 1));
    }

    long integer(int index) {
        if (parameters.get(index) instanceof NumberLiteral number && number.isInteger()) {
            return number.isNegative() || number.longValue() >= 0 ? number.longValue() : Long.MAX_VALUE;
        }
        throw badParameters("a whole number as parameter " + (index + 1));
    }

    /** Returns a positive parameter, or {@code fallback} if there are not that many. */
    long size(int index, long fallback) {
        if (index < parameters.size() && integer(index) <= 0) {
            throw badParameters("a positive size");
        }
        return index < parameters.size() ? integer(index) : fallback;
    }

    String text(int index) {
        if (parameters.get(index) instanceof StringLiteral string) {
            return string.text();
        }
        throw badParameters("a string as parameter " + (index + 1));
    }

    Signature with(String newName, List<DataType> newArguments) {
        return new Signature(newName, parameters, newArguments);
    }

    PandoException illegalTypes() {
        return new PandoException(
                ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT,
                "Aggregate function %s does not take %s".formatted(name, arguments));
    }

    PandoException badParameters(String expected) {
        return new PandoException(
                ErrorCode.BAD_ARGUMENTS,
                "Aggregate function %s takes %s, not %s".formatted(name, expected, parameterList()));
    }

    AggregateFunctionType stateType() {
        return new AggregateFunctionType(parameters.isEmpty() ? name : name + parameterList(), arguments);
    }

    private String parameterList() {
        return parameters.stream().map(SqlPrinter::print).collect(Collectors.joining(", ", "(", ")"));
    }
}
