package dev.pando.mergetree.internal.codec;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Representation;
import dev.pando.layout.Codec;
import java.util.Arrays;
import java.util.List;

/** {@code T64('byte' | 'bit')}: integers without their unused high bits, transposed so that like bits lie together. */
public final class T64Codec implements Codec {
    private static final String BY_BIT = "'bit'";
    private static final String BY_BYTE = "'byte'";

    /** For {@link java.util.ServiceLoader}. */
    public T64Codec() {}

    @Override
    public String name() {
        return "T64";
    }

    @Override
    public Role role() {
        return Role.PACKS;
    }

    @Override
    public Step configure(List<String> arguments, DataType values) {
        CodecArguments given = new CodecArguments(name(), arguments);
        given.requireAtMost(1, ErrorCode.ILLEGAL_SYNTAX_FOR_CODEC_TYPE);
        if (!List.of(BY_BIT, BY_BYTE).containsAll(arguments)) {
            throw given.illegal(BY_BYTE + " or " + BY_BIT);
        }
        if (values.representation() != Representation.LONG) {
            throw given.unsuited(ErrorCode.ILLEGAL_SYNTAX_FOR_CODEC_TYPE, "integers of up to 64 bits", values);
        }
        return new Planes(values, arguments.contains(BY_BIT));
    }

    private static final class Planes extends WordStep {
        private final boolean byBit;

        Planes(DataType values, boolean byBit) {
            super(Words.widthOf(values), Words.isSigned(values), byBit ? List.of(BY_BIT) : List.of());
            this.byBit = byBit;
        }

        @Override
        void write(long[] words, ByteWriter out) {
            long least = Arrays.stream(words).min().orElse(0);
            long used = 0;
            for (int i = 0; i < words.length; i++) {
                words[i] -= least;
                used |= words[i];
            }
            int bits = Long.SIZE - Long.numberOfLeadingZeros(used);
            out.writeLong(least);
            out.writeByte(bits);
            int inBytes = bitsInBytePlanes(bits);
            for (int shift = 0; shift < inBytes; shift += Byte.SIZE) {
                int start = out.allocate(words.length);
                byte[] plane = out.array();
                for (int i = 0; i < words.length; i++) {
                    plane[start + i] = (byte) (words[i] >>> shift);
                }
            }
            long[] square = new long[Long.SIZE];
            for (int from = 0; from < words.length && inBytes < bits; from += Long.SIZE) {
                Arrays.fill(square, 0);
                System.arraycopy(words, from, square, 0, Math.min(Long.SIZE, words.length - from));
                transpose(square);
                for (int bit = inBytes; bit < bits; bit++) {
                    out.writeLong(square[bit]);
                }
            }
        }

        @Override
        long[] read(ByteReader in, int count) {
            long[] words = new long[count];
            Arrays.fill(words, in.readLong());
            int bits = in.readByte();
            int inBytes = bitsInBytePlanes(bits);
            byte[] planes = in.array();
            for (int shift = 0; shift < inBytes; shift += Byte.SIZE) {
                int start = in.skip(count);
                for (int i = 0; i < count; i++) {
                    words[i] += (planes[start + i] & 0xFFL) << shift;
                }
            }
            long[] square = new long[Long.SIZE];
            for (int from = 0; from < count && inBytes < bits; from += Long.SIZE) {
                Arrays.fill(square, 0);
                for (int bit = inBytes; bit < bits; bit++) {
                    square[bit] = in.readLong();
                }
                transpose(square);
                for (int i = 0; i < Math.min(Long.SIZE, count - from); i++) {
                    words[from + i] += square[i];
                }
            }
            return words;
        }

        private int bitsInBytePlanes(int bits) {
            return byBit ? 0 : bits - bits % Byte.SIZE;
        }

        /** Swaps bit j of word i with bit i of word j, by exchanging the corners of ever smaller squares. */
        private static void transpose(long[] square) {
            long lowHalves = 0xFFFF_FFFFL;
            for (int side = Integer.SIZE; side > 0; side >>= 1, lowHalves ^= lowHalves << side) {
                for (int corner = 0; corner < Long.SIZE; corner += 2 * side) {
                    for (int row = corner; row < corner + side; row++) {
                        long differing = ((square[row] >>> side) ^ square[row + side]) & lowHalves;
                        square[row] ^= differing << side;
                        square[row + side] ^= differing;
                    }
                }
            }
        }
    }
}
