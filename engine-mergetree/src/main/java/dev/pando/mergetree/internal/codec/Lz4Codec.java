package dev.pando.mergetree.internal.codec;

import dev.pando.core.ErrorCode;
import dev.pando.core.type.DataType;
import dev.pando.layout.Codec;
import java.util.List;
import java.util.function.Function;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;

/** The codecs that write one block in the LZ4 block format. */
public abstract class Lz4Codec implements Codec {
    private Lz4Codec() {}

    @Override
    public final Role role() {
        return Role.COMPRESSES;
    }

    /** {@code LZ4}. */
    public static final class Fast extends Lz4Codec {
        /** For {@link java.util.ServiceLoader}. */
        public Fast() {}

        @Override
        public String name() {
            return "LZ4";
        }

        @Override
        public Step configure(List<String> arguments, DataType values) {
            new CodecArguments(name(), arguments).requireAtMost(0, ErrorCode.DATA_TYPE_CANNOT_HAVE_ARGUMENTS);
            return new Lz4Step(List.of(), LZ4Factory::fastCompressor);
        }
    }

    /** {@code LZ4HC(level)}: slower to write, and smaller. */
    public static final class High extends Lz4Codec {
        private static final int USUAL_LEVEL = 9;
        private static final int HIGHEST_LEVEL = 12;

        /** For {@link java.util.ServiceLoader}. */
        public High() {}

        @Override
        public String name() {
            return "LZ4HC";
        }

        @Override
        public Step configure(List<String> arguments, DataType values) {
            CodecArguments given = new CodecArguments(name(), arguments);
            given.requireAtMost(1, ErrorCode.ILLEGAL_SYNTAX_FOR_CODEC_TYPE);
            int level = given.number(0, "level", 0, Integer.MAX_VALUE, 0);
            return new Lz4Step(
                    List.of(Integer.toString(level)),
                    factory -> factory.highCompressor(level == 0 ? USUAL_LEVEL : Math.min(level, HIGHEST_LEVEL)));
        }
    }

    /** {@code Default}, which is LZ4 at the end of a chain. Alone, it leaves the choice to the layout. */
    public static final class Default extends Lz4Codec {
        static final String NAME = "Default";

        /** For {@link java.util.ServiceLoader}. */
        public Default() {}

        @Override
        public String name() {
            return NAME;
        }

        @Override
        public Step configure(List<String> arguments, DataType values) {
            new CodecArguments(name(), arguments).requireAtMost(0, ErrorCode.BAD_ARGUMENTS);
            return new Lz4Step(List.of(), LZ4Factory::fastCompressor);
        }
    }

    private record Lz4Step(List<String> arguments, Function<LZ4Factory, LZ4Compressor> compressor) implements Step {
        @Override
        public byte[] encode(byte[] plain) {
            return compressor.apply(Library.FACTORY).compress(plain);
        }

        @Override
        public byte[] decode(byte[] encoded, int length) {
            return length == 0
                    ? new byte[0]
                    : Library.FACTORY.safeDecompressor().decompress(encoded, length);
        }
    }

    /** Loads the native library, or else the Java codec, only once there are bytes for it. */
    private static final class Library {
        static final LZ4Factory FACTORY = LZ4Factory.fastestInstance();
    }
}
