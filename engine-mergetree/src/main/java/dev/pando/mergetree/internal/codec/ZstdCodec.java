package dev.pando.mergetree.internal.codec;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.DataType;
import dev.pando.layout.Codec;
import java.util.List;

/** {@code ZSTD(level, window)}: one Zstandard frame. The native library is loaded when the first bytes come. */
public final class ZstdCodec implements Codec {
    private static final int HIGHEST_LEVEL = 22;
    private static final int LEAST_WINDOW_BITS = 10;
    private static final int MOST_WINDOW_BITS = 31;

    /** For {@link java.util.ServiceLoader}. */
    public ZstdCodec() {}

    @Override
    public String name() {
        return "ZSTD";
    }

    @Override
    public Role role() {
        return Role.COMPRESSES;
    }

    @Override
    public Step configure(List<String> arguments, DataType values) {
        CodecArguments given = new CodecArguments(name(), arguments);
        given.requireAtMost(2, ErrorCode.ILLEGAL_SYNTAX_FOR_CODEC_TYPE);
        int level = given.number(0, "level", 0, HIGHEST_LEVEL, 1);
        int windowBits = given.number(1, "window", 0, MOST_WINDOW_BITS, 0);
        if (windowBits > 0 && windowBits < LEAST_WINDOW_BITS) {
            throw given.illegal("a window of 0, or of %d to %d bits".formatted(LEAST_WINDOW_BITS, MOST_WINDOW_BITS));
        }
        return new ZstdStep(arguments.isEmpty() ? List.of(Integer.toString(level)) : arguments, level, windowBits);
    }

    private record ZstdStep(List<String> arguments, int level, int windowBits) implements Step {
        @Override
        public byte[] encode(byte[] plain) {
            try (ZstdCompressCtx context = new ZstdCompressCtx()) {
                context.setLevel(level);
                if (windowBits > 0) {
                    context.setLong(windowBits);
                }
                return context.compress(plain);
            } catch (LinkageError e) {
                throw unavailable(e);
            }
        }

        @Override
        public byte[] decode(byte[] encoded, int length) {
            try {
                return Zstd.decompress(encoded, length);
            } catch (ZstdException e) {
                throw new PandoException(ErrorCode.CANNOT_DECOMPRESS, "ZSTD cannot decompress: " + e.getMessage(), e);
            } catch (LinkageError e) {
                throw unavailable(e);
            }
        }

        private static PandoException unavailable(LinkageError cause) {
            return new PandoException(
                    ErrorCode.SUPPORT_IS_DISABLED, "The codec ZSTD cannot load its native library: " + cause, cause);
        }
    }
}
