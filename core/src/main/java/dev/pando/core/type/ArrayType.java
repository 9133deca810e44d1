package dev.pando.core.type;

/** Any number of values of one type. */
public record ArrayType(DataType element) implements DataType {
    @Override
    public Representation representation() {
        return Representation.ARRAY;
    }

    @Override
    public DataType plain() {
        return new ArrayType(element.plain());
    }

    @Override
    public String toString() {
        return "Array(" + element + ")";
    }
}
