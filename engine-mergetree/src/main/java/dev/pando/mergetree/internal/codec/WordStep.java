package dev.pando.mergetree.internal.codec;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.layout.Codec;
import java.util.Arrays;
import java.util.List;

/** A step that sees its input as words. The bytes that make no whole word go first, as they are. */
abstract class WordStep implements Codec.Step {
    final int width;
    private final boolean signed;
    private final List<String> arguments;

    WordStep(int width, boolean signed, List<String> arguments) {
        this.width = width;
        this.signed = signed;
        this.arguments = arguments;
    }

    /** May overwrite {@code words}. */
    abstract void write(long[] words, ByteWriter out);

    /** Returns words of which only the low {@link #width} bytes matter. */
    abstract long[] read(ByteReader in, int count);

    @Override
    public final List<String> arguments() {
        return arguments;
    }

    @Override
    public final byte[] encode(byte[] plain) {
        ByteWriter out = new ByteWriter();
        int spare = plain.length % width;
        out.write(plain, plain.length - spare, spare);
        write(Words.read(plain, width, signed), out);
        return out.toByteArray();
    }

    @Override
    public final byte[] decode(byte[] encoded, int length) {
        int spare = length % width;
        int count = length / width;
        byte[] whole = Words.write(read(new ByteReader(encoded, spare, encoded.length - spare), count), count, width);
        if (spare == 0) {
            return whole;
        }
        byte[] plain = Arrays.copyOf(whole, length);
        System.arraycopy(encoded, 0, plain, whole.length, spare);
        return plain;
    }
}
