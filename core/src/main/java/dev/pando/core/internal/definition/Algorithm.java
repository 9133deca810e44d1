package dev.pando.core.internal.definition;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.List;

/** A codec or a kind of skip index, such as {@code ZSTD(3)}. Its arguments are canonical SQL. */
public record Algorithm(String name, List<String> arguments) {
    public Algorithm {
        arguments = List.copyOf(arguments);
    }

    public static Algorithm read(ByteReader in) {
        return new Algorithm(in.readString(), in.readList(in::readString));
    }

    public void write(ByteWriter out) {
        out.writeString(name);
        out.writeList(arguments, out::writeString);
    }

    @Override
    public String toString() {
        return arguments.isEmpty() ? name : name + "(" + String.join(", ", arguments) + ")";
    }
}
