package dev.pando.core.type;

/** Days since 1970-01-01: unsigned 16 bits for Date, signed 32 for Date32. */
public enum DateType implements DataType {
    DATE,
    DATE32;

    @Override
    public Representation representation() {
        return Representation.LONG;
    }

    @Override
    public String toString() {
        return this == DATE ? "Date" : "Date32";
    }
}
