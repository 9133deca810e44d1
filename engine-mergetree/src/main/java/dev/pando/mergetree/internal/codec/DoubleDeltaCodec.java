package dev.pando.mergetree.internal.codec;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.layout.Codec;
import java.util.List;

/** {@code DoubleDelta}: how each step between words differs from the step before. An even stride takes a bit a word. */
public final class DoubleDeltaCodec implements Codec {
    /** The bits of a change in each class. A class is written as that many ones, and a zero unless it is the last. */
    private static final int[] CLASS_BITS = {0, 7, 12, 20, 32, 64};

    private static final int LAST_CLASS = CLASS_BITS.length - 1;

    /** For {@link java.util.ServiceLoader}. */
    public DoubleDeltaCodec() {}

    @Override
    public String name() {
        return "DoubleDelta";
    }

    @Override
    public Role role() {
        return Role.PACKS;
    }

    @Override
    public Step configure(List<String> arguments, DataType values) {
        int bytes = new CodecArguments(name(), arguments).wordBytes(values);
        return new Changes(bytes, bytes == Words.widthOf(values) ? List.of() : arguments);
    }

    private static final class Changes extends WordStep {
        Changes(int width, List<String> arguments) {
            super(width, true, arguments);
        }

        @Override
        void write(long[] words, ByteWriter out) {
            BitWriter bits = new BitWriter(out);
            int unused = Long.SIZE - width * Byte.SIZE;
            long previous = 0;
            long previousStep = 0;
            for (long word : words) {
                long step = word - previous;
                long change = (step - previousStep) << unused >> unused;
                long folded = (change << 1) ^ (change >> 63);
                int needed = Long.SIZE - Long.numberOfLeadingZeros(folded);
                int sizeClass = 0;
                while (CLASS_BITS[sizeClass] < needed) {
                    sizeClass++;
                }
                bits.write((1L << sizeClass) - 1, Math.min(sizeClass + 1, LAST_CLASS));
                if (sizeClass > 0) {
                    bits.write(folded, CLASS_BITS[sizeClass]);
                }
                previous = word;
                previousStep = step;
            }
            bits.finish();
        }

        @Override
        long[] read(ByteReader in, int count) {
            BitReader bits = new BitReader(in);
            long[] words = new long[count];
            long word = 0;
            long step = 0;
            for (int i = 0; i < count; i++) {
                int sizeClass = 0;
                while (sizeClass < LAST_CLASS && bits.read(1) != 0) {
                    sizeClass++;
                }
                if (sizeClass > 0) {
                    long folded = bits.read(CLASS_BITS[sizeClass]);
                    step += (folded >>> 1) ^ -(folded & 1);
                }
                word += step;
                words[i] = word;
            }
            return words;
        }
    }
}
