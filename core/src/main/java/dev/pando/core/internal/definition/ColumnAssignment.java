package dev.pando.core.internal.definition;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;

/** One {@code column = value}, whose value is canonical SQL. */
public record ColumnAssignment(String column, String value) {
    public static ColumnAssignment read(ByteReader in) {
        return new ColumnAssignment(in.readString(), in.readString());
    }

    public void write(ByteWriter out) {
        out.writeString(column);
        out.writeString(value);
    }
}
