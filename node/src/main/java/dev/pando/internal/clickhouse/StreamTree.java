package dev.pando.internal.clickhouse;

import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.SimpleAggregateFunctionType;
import dev.pando.core.type.TupleType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The shape of a type, as far as it decides the streams. */
final class StreamTree {
    private StreamTree() {}

    static DataType unwrapped(DataType type) {
        return type instanceof SimpleAggregateFunctionType simple ? simple.inner() : type;
    }

    /** A map is an array of pairs, whose elements have these names. */
    static DataType elementOf(DataType type) {
        return type instanceof MapType map
                ? new TupleType(List.of(map.key(), map.value()), List.of("keys", "values"))
                : ((ArrayType) type).element();
    }

    /** Returns the streams that Pando writes for a column: none sparse, and each string after its length. */
    static List<String> streamsOf(Field column) {
        return streams(column.type(), StreamName.of(column.name())).toList();
    }

    private static Stream<String> streams(DataType declared, StreamName name) {
        DataType type = unwrapped(declared);
        if (type instanceof LowCardinalityType) {
            return Stream.of(name.dictionary(), name.text());
        }
        if (type instanceof NullableType nullable) {
            return Stream.concat(Stream.of(name.nulls()), streams(nullable.inner(), name));
        }
        if (type.representation() == Representation.ARRAY) {
            return Stream.concat(Stream.of(name.arrayLengths()), streams(elementOf(type), name.elements()));
        }
        return type instanceof TupleType tuple && !tuple.elements().isEmpty()
                ? IntStream.range(0, tuple.elements().size())
                        .boxed()
                        .flatMap(i -> streams(tuple.elements().get(i), name.element(tuple, i)))
                : Stream.of(name.text());
    }
}
