package dev.pando.core.type;

/** IEEE 754 numbers. */
public enum FloatType implements DataType {
    FLOAT32,
    FLOAT64;

    @Override
    public Representation representation() {
        return Representation.DOUBLE;
    }

    @Override
    public String toString() {
        return this == FLOAT32 ? "Float32" : "Float64";
    }
}
