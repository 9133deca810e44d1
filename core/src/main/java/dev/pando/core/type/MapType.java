package dev.pando.core.type;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.util.List;

/** Pairs of key and value, in the order given, held as an array of tuples. */
public record MapType(DataType key, DataType value) implements DataType {
    public MapType {
        if (key.isNullable()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A Map cannot have a key of type " + key);
        }
    }

    /** Returns the type of one pair. */
    public TupleType entry() {
        return new TupleType(List.of(key, value));
    }

    @Override
    public Representation representation() {
        return Representation.ARRAY;
    }

    @Override
    public DataType plain() {
        return new MapType(key.plain(), value.plain());
    }

    @Override
    public String toString() {
        return "Map(" + key + ", " + value + ")";
    }
}
