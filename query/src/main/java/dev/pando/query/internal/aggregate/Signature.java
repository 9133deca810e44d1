package dev.pando.query.internal.aggregate;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;

/** A call of an aggregate function, with the checks that declarations make of it. Its types are plain. */
record Signature(String name, List<BigDecimal> parameters, List<DataType> arguments) {
    /** Returns the only argument of a function that takes no parameters. */
    DataType only() {
        return withoutParameters().arity(1, 1).arguments.get(0);
    }

    Signature arity(int least, int most) {
        if (arguments.size() < least || arguments.size() > most) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "Aggregate function %s takes %s, not %d"
                            .formatted(
                                    name,
                                    least == most ? least + " argument(s)" : "at least " + least + " argument(s)",
                                    arguments.size()));
        }
        return this;
    }

    Signature withoutParameters() {
        if (!parameters.isEmpty()) {
            throw badParameters("no parameters");
        }
        return this;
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
                "Aggregate function %s takes %s, not %s".formatted(name, expected, parameters));
    }

    AggregateFunctionType stateType() {
        String list = parameters.stream()
                .map(parameter -> parameter.stripTrailingZeros().toPlainString())
                .collect(Collectors.joining(", ", "(", ")"));
        return new AggregateFunctionType(parameters.isEmpty() ? name : name + list, arguments);
    }
}
