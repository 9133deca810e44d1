package dev.pando.core.type;

import java.util.List;
import java.util.StringJoiner;

/**
 * The unfinished state of an aggregate function, as bytes. No bytes stand for the state that has seen no rows.
 *
 * @param function the name with its parameters, such as {@code quantiles(0.5, 0.9)}
 */
public record AggregateFunctionType(String function, List<DataType> arguments) implements DataType {
    public AggregateFunctionType {
        arguments = arguments.stream().map(DataType::plain).toList();
    }

    @Override
    public Representation representation() {
        return Representation.BYTES;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "AggregateFunction(", ")").add(function);
        arguments.forEach(argument -> text.add(argument.toString()));
        return text.toString();
    }
}
