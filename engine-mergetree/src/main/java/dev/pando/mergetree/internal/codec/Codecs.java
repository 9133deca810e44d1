package dev.pando.mergetree.internal.codec;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.layout.Codec;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The codecs on the class path, and the rules for chaining them. */
public final class Codecs {
    private static final Map<String, Codec> BY_NAME = load();

    private Codecs() {}

    /** Fails unless a column's codecs suit it, and returns it with the arguments that they imply spelled out. */
    public static ColumnDefinition resolve(ColumnDefinition column) {
        if (column.codecs().isEmpty()) {
            return column;
        }
        try {
            if (!column.isStored()) {
                throw new PandoException(ErrorCode.BAD_ARGUMENTS, "An ALIAS is not stored, so it takes no codec");
            }
            List<Algorithm> resolved = column.codecs().stream()
                    .map(codec -> resolve(codec, column.type()))
                    .toList();
            checkOrder(resolved);
            return column.withCodecs(resolved);
        } catch (PandoException e) {
            throw e.withContext("The codec of column " + column.field());
        }
    }

    static Codec find(String name) {
        Codec codec = BY_NAME.get(name);
        if (codec == null) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_CODEC,
                    "Unknown codec %s. The class path has %s".formatted(Quoting.string(name), BY_NAME.keySet()));
        }
        return codec;
    }

    /** Returns the types of the values that a column is made of. */
    static Stream<DataType> valueTypes(DataType type) {
        DataType values = type.nonNull();
        if (values instanceof TupleType tuple) {
            return tuple.elements().stream().flatMap(Codecs::valueTypes);
        }
        return values.representation() == Representation.ARRAY
                ? valueTypes(ArrayColumn.elementType(values))
                : Stream.of(values);
    }

    private static Algorithm resolve(Algorithm declared, DataType type) {
        Codec codec = find(declared.name());
        List<List<String>> implied = valueTypes(type)
                .map(values -> codec.configure(declared.arguments(), values).arguments())
                .distinct()
                .toList();
        // The elements of a tuple may each imply a width of their own.
        return implied.size() == 1 ? new Algorithm(declared.name(), implied.get(0)) : declared;
    }

    private static void checkOrder(List<Algorithm> chain) {
        List<Codec.Role> roles =
                chain.stream().map(codec -> find(codec.name()).role()).toList();
        String problem;
        if (roles.size() > 1 && roles.contains(Codec.Role.VERBATIM)) {
            problem = "NONE cannot be combined with another codec";
        } else if (roles.subList(0, roles.size() - 1).contains(Codec.Role.COMPRESSES)) {
            problem = "nothing can follow a general compression, such as LZ4 or ZSTD";
        } else if (roles.stream().allMatch(Codec.Role.PREPARES::equals)) {
            problem = "it compresses nothing. Add LZ4 or ZSTD at its end";
        } else {
            return;
        }
        throw new PandoException(ErrorCode.BAD_ARGUMENTS, "The chain %s makes no sense: %s".formatted(chain, problem));
    }

    private static Map<String, Codec> load() {
        Map<String, Codec> codecs = new TreeMap<>();
        ServiceLoader.load(Codec.class, Codec.class.getClassLoader())
                .forEach(codec -> codecs.putIfAbsent(codec.name(), codec));
        return Collections.unmodifiableMap(codecs);
    }
}
