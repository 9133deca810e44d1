package dev.pando.core.type;

/** Any run of bytes. Text is UTF-8 by convention, and compares byte by byte. */
public enum StringType implements DataType {
    STRING;

    @Override
    public Representation representation() {
        return Representation.BYTES;
    }

    @Override
    public String toString() {
        return "String";
    }
}
