package dev.pando.mergetree.internal.codec;

import dev.pando.core.ErrorCode;
import dev.pando.core.type.DataType;
import dev.pando.layout.Codec;
import java.util.List;

/** {@code NONE}: no compression. */
public final class NoneCodec implements Codec {
    /** For {@link java.util.ServiceLoader}. */
    public NoneCodec() {}

    @Override
    public String name() {
        return "NONE";
    }

    @Override
    public Role role() {
        return Role.VERBATIM;
    }

    @Override
    public Step configure(List<String> arguments, DataType values) {
        new CodecArguments(name(), arguments).requireAtMost(0, ErrorCode.DATA_TYPE_CANNOT_HAVE_ARGUMENTS);
        return new Step() {
            @Override
            public List<String> arguments() {
                return List.of();
            }

            @Override
            public byte[] encode(byte[] plain) {
                return plain;
            }

            @Override
            public byte[] decode(byte[] encoded, int length) {
                return encoded;
            }
        };
    }
}
