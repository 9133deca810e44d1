package dev.pando.query.internal.format.binary;

import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.SimpleAggregateFunctionType;
import dev.pando.core.type.TupleType;
import java.util.List;

/**
 * What Native's reader and writer share. A block is its counts of columns and rows, and then each column's name, type
 * and, if there are rows, values. Those start with a version for each LowCardinality inside the type.
 */
public final class NativeLayout {
    public static final long DICTIONARY_VERSION = 1;

    /** A dictionary starts with a word whose low byte is the position here of the type of its codes. */
    public static final List<IntegerType> CODE_TYPES =
            List.of(IntegerType.UINT8, IntegerType.UINT16, IntegerType.UINT32, IntegerType.UINT64);

    /** In that word: the entries follow it. */
    public static final long HAS_ENTRIES = 1 << 9;

    /** In that word: earlier entries are not used again. */
    public static final long IS_NEW_DICTIONARY = 1 << 10;

    private NativeLayout() {}

    /** Returns the types directly inside one, with their LowCardinality kept. */
    public static List<DataType> partsOf(DataType type) {
        if (type instanceof TupleType tuple) {
            return tuple.elements();
        }
        if (type instanceof ArrayType array) {
            return List.of(array.element());
        }
        if (type instanceof MapType map) {
            return List.of(map.entry());
        }
        if (type instanceof NullableType nullable) {
            return List.of(nullable.inner());
        }
        return type instanceof SimpleAggregateFunctionType simple ? List.of(simple.inner()) : List.of();
    }

    public static int dictionariesIn(DataType type) {
        return type instanceof LowCardinalityType
                ? 1
                : partsOf(type).stream().mapToInt(NativeLayout::dictionariesIn).sum();
    }
}
