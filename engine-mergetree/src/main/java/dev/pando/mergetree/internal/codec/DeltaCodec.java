package dev.pando.mergetree.internal.codec;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.layout.Codec;
import java.util.Arrays;
import java.util.List;

/** {@code Delta(width)}: each word less the one before. */
public final class DeltaCodec implements Codec {
    /** For {@link java.util.ServiceLoader}. */
    public DeltaCodec() {}

    @Override
    public String name() {
        return "Delta";
    }

    @Override
    public Role role() {
        return Role.PREPARES;
    }

    @Override
    public Step configure(List<String> arguments, DataType values) {
        int bytes = new CodecArguments(name(), arguments).wordBytes(values);
        return new WordStep(bytes, true, List.of(Integer.toString(bytes))) {
            @Override
            void write(long[] words, ByteWriter out) {
                for (int i = words.length - 1; i > 0; i--) {
                    words[i] -= words[i - 1];
                }
                out.write(Words.write(words, words.length, width));
            }

            @Override
            long[] read(ByteReader in, int count) {
                int start = in.skip((long) count * width);
                long[] words = Words.read(Arrays.copyOfRange(in.array(), start, start + count * width), width, true);
                for (int i = 1; i < count; i++) {
                    words[i] += words[i - 1];
                }
                return words;
            }
        };
    }
}
