package dev.pando.mergetree.internal.codec;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FloatType;
import dev.pando.layout.Codec;
import java.util.List;

/** {@code Gorilla}: the bits in which each float differs from the one before, which are few if it changes slowly. */
public final class GorillaCodec implements Codec {
    private static final int POSITION_BITS = 6;

    /** For {@link java.util.ServiceLoader}. */
    public GorillaCodec() {}

    @Override
    public String name() {
        return "Gorilla";
    }

    @Override
    public Role role() {
        return Role.PACKS;
    }

    @Override
    public Step configure(List<String> arguments, DataType values) {
        CodecArguments given = new CodecArguments(name(), arguments);
        int bytes = given.wordBytes(values);
        if (!(values instanceof FloatType)) {
            throw given.unsuited(ErrorCode.BAD_ARGUMENTS, "floats", values);
        }
        return new Differences(bytes);
    }

    private static final class Differences extends WordStep {
        Differences(int width) {
            super(width, false, List.of(Integer.toString(width)));
        }

        @Override
        void write(long[] words, ByteWriter out) {
            BitWriter bits = new BitWriter(out);
            long previous = 0;
            int shift = 0;
            int length = 0;
            for (long word : words) {
                long difference = word ^ previous;
                previous = word;
                if (difference == 0) {
                    bits.write(0, 1);
                    continue;
                }
                int low = Long.numberOfTrailingZeros(difference);
                int high = Long.SIZE - Long.numberOfLeadingZeros(difference);
                // A window that one outlier made wide is given up once a new one pays for itself.
                if (low >= shift && high <= shift + length && length <= high - low + 2 * POSITION_BITS) {
                    bits.write(0b01, 2);
                } else {
                    shift = low;
                    length = high - low;
                    bits.write(0b11, 2);
                    bits.write(shift, POSITION_BITS);
                    bits.write(length - 1L, POSITION_BITS);
                }
                bits.write(difference >>> shift, length);
            }
            bits.finish();
        }

        @Override
        long[] read(ByteReader in, int count) {
            BitReader bits = new BitReader(in);
            long[] words = new long[count];
            long word = 0;
            int shift = 0;
            int length = 0;
            for (int i = 0; i < count; i++) {
                if (bits.read(1) != 0) {
                    if (bits.read(1) != 0) {
                        shift = (int) bits.read(POSITION_BITS);
                        length = (int) bits.read(POSITION_BITS) + 1;
                    }
                    word ^= bits.read(length) << shift;
                }
                words[i] = word;
            }
            return words;
        }
    }
}
