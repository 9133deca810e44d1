package dev.pando.layout;

import dev.pando.core.type.DataType;
import java.util.List;

/**
 * One name that a {@code CODEC} clause may use. Codecs are found through {@link java.util.ServiceLoader}. A codec and its steps are
 * called by any number of threads at once.
 */
public interface Codec {
    /** Returns the name by which tables choose this codec and parts record it. Its bytes must never change. */
    String name();

    Role role();

    /**
     * Returns the step for values of one type, or fails if the arguments or the type do not suit.
     *
     * @param arguments SQL literals
     * @param values neither Nullable nor made of other types. Numbers come little-endian, in the width of the type.
     */
    Step configure(List<String> arguments, DataType values);

    /** Where in a chain a codec makes sense. */
    enum Role {
        /** Stores bytes as they are, and so stands alone. */
        VERBATIM,
        /** Makes nothing smaller, but helps a codec that follows it. */
        PREPARES,
        /** Makes values of some types smaller. */
        PACKS,
        /** Makes any bytes smaller, and leaves nothing for another codec to find. */
        COMPRESSES
    }

    /** A codec with its arguments. It takes bytes of any length, since another step may have come before it. */
    interface Step {
        /** Returns the arguments as a table's definition shows them. */
        List<String> arguments();

        /** Leaves {@code plain} unchanged, and may return it. */
        byte[] encode(byte[] plain);

        /** Returns the {@code length} bytes that were encoded. */
        byte[] decode(byte[] encoded, int length);
    }
}
