package dev.pando.examples;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.DataType;
import dev.pando.layout.Codec;
import dev.pando.testkit.simulation.Step;
import java.util.List;

/**
 * {@code CODEC(Shuffle(width), LZ4)}: the first bytes of all numbers, then their second bytes, and so on. High bytes seldom
 * change, so the compression that follows finds long runs.
 */
public final class ShuffleCodec implements Codec {
    /** For {@link java.util.ServiceLoader}. */
    public ShuffleCodec() {}

    @Override
    public String name() {
        return "Shuffle";
    }

    @Override
    public Role role() {
        return Role.PREPARES;
    }

    @Override
    public Step configure(List<String> arguments, DataType values) {
        if (arguments.size() != 1 || !arguments.get(0).matches("[248]")) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "Shuffle takes the bytes of a number: 2, 4 or 8");
        }
        int width = Integer.parseInt(arguments.get(0));
        return new Step() {
            @Override
            public List<String> arguments() {
                return arguments;
            }

            @Override
            public byte[] encode(byte[] plain) {
                return transpose(plain, plain.length / width, width);
            }

            @Override
            public byte[] decode(byte[] encoded, int length) {
                return transpose(encoded, width, length / width);
            }
        };
    }

    /** Bytes that make no whole number stay at the end. */
    private static byte[] transpose(byte[] bytes, int rows, int columns) {
        byte[] turned = bytes.clone();
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                turned[column * rows + row] = bytes[row * columns + column];
            }
        }
        return turned;
    }
}
