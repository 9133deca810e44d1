package dev.pando.core.type;

/** The type with no values: {@code NULL} is a Nullable(Nothing), and {@code []} an Array(Nothing). */
public enum NothingType implements DataType {
    NOTHING;

    @Override
    public Representation representation() {
        return Representation.LONG;
    }

    @Override
    public String toString() {
        return "Nothing";
    }
}
