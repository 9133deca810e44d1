package dev.pando.core.type;

import java.util.List;

/** A column's name and type. */
public record Field(String name, DataType type) {
    /** Returns the position of the field called {@code name}, or -1. */
    public static int indexOf(List<Field> fields, String name) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name.equals(name)) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public String toString() {
        return name + " " + type;
    }
}
