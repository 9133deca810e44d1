package dev.pando.core.type;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Named numbers, which are stored and sorted by number and shown by name.
 *
 * @param bits 8 or 16
 * @param elements kept in ascending order of value
 */
public record EnumType(int bits, List<Element> elements) implements DataType {
    /** One name and its number. */
    public record Element(String name, int value) {
        @Override
        public String toString() {
            return Quoting.string(name) + " = " + value;
        }
    }

    public EnumType {
        elements = elements.stream()
                .sorted(Comparator.comparingInt(Element::value))
                .toList();
        if ((bits != 8 && bits != 16) || elements.isEmpty()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "An Enum has 8 or 16 bits, and at least one element");
        }
        Set<String> names = new HashSet<>();
        Set<Integer> values = new HashSet<>();
        for (Element element : elements) {
            if (IntegerType.of(bits, true).wrap(element.value()) != element.value()) {
                throw new PandoException(
                        ErrorCode.ARGUMENT_OUT_OF_BOUND, "%s does not fit Enum%d".formatted(element, bits));
            }
            if (!names.add(element.name()) || !values.add(element.value())) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS, "%s repeats a name or a value of its Enum".formatted(element));
            }
        }
    }

    /** Returns the position in {@link #elements} of the one with this value, or -1. */
    public int positionOf(long value) {
        int low = 0;
        int high = elements.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int found = elements.get(middle).value();
            if (found == value) {
                return middle;
            }
            if (found < value) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    /** Returns the name of a value, or fails with UNKNOWN_ELEMENT_OF_ENUM. */
    public String nameOf(long value) {
        int position = positionOf(value);
        if (position < 0) {
            throw unknown(Long.toString(value));
        }
        return elements.get(position).name();
    }

    /** Returns the value of a name, or fails with UNKNOWN_ELEMENT_OF_ENUM. */
    public int valueOf(String name) {
        for (Element element : elements) {
            if (element.name().equals(name)) {
                return element.value();
            }
        }
        throw unknown(Quoting.string(name));
    }

    private PandoException unknown(String element) {
        return new PandoException(ErrorCode.UNKNOWN_ELEMENT_OF_ENUM, "Unknown element " + element + " for " + this);
    }

    @Override
    public Representation representation() {
        return Representation.LONG;
    }

    @Override
    public String toString() {
        return elements.stream().map(Element::toString).collect(Collectors.joining(", ", "Enum" + bits + "(", ")"));
    }
}
