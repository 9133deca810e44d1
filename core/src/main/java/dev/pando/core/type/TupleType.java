package dev.pando.core.type;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import java.util.List;
import java.util.StringJoiner;

/**
 * A fixed number of values, each of its own type.
 *
 * @param names one for each element, or none
 */
public record TupleType(List<DataType> elements, List<String> names) implements DataType {
    public TupleType {
        elements = List.copyOf(elements);
        names = List.copyOf(names);
        if (!names.isEmpty() && names.stream().distinct().count() != elements.size()) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "A Tuple needs a different name for each element, or none: " + names);
        }
    }

    public TupleType(List<DataType> elements) {
        this(elements, List.of());
    }

    @Override
    public Representation representation() {
        return Representation.TUPLE;
    }

    @Override
    public DataType plain() {
        return new TupleType(elements.stream().map(DataType::plain).toList(), names);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "Tuple(", ")");
        for (int i = 0; i < elements.size(); i++) {
            text.add((names.isEmpty() ? "" : Quoting.identifier(names.get(i)) + " ") + elements.get(i));
        }
        return text.toString();
    }
}
