package dev.pando.mergetree.internal.skip;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.WideColumn;
import java.util.function.LongConsumer;

/** What a Bloom filter remembers of a value: the hashes of the value itself, or of pieces of its text. */
public sealed interface Terms {
    /** Passes on the hashes of the rows from {@code from} up to, and without, {@code to} of flat scalars. */
    void hash(Column values, int from, int to, LongConsumer sink);

    /** One hash for each value. Values that compare equal have the same one. */
    record Values() implements Terms {
        private static final Hasher64 HASHER = Hashing.xxh3_64();

        @Override
        public void hash(Column values, int from, int to, LongConsumer sink) {
            if (values instanceof LongColumn longs) {
                for (int row = from; row < to; row++) {
                    sink.accept(HASHER.hashLongToLong(longs.values()[row]));
                }
            } else if (values instanceof DoubleColumn doubles) {
                for (int row = from; row < to; row++) {
                    sink.accept(HASHER.hashLongToLong(Double.doubleToLongBits(doubles.values()[row] + 0.0)));
                }
            } else if (values instanceof WideColumn wide) {
                for (int row = from; row < to; row++) {
                    sink.accept(HASHER.hashLongLongToLong(wide.lows()[row], wide.highs()[row]));
                }
            } else {
                BytesColumn strings = (BytesColumn) values;
                for (int row = from; row < to; row++) {
                    sink.accept(HASHER.hashBytesToLong(strings.bytes(), strings.offsets()[row], strings.length(row)));
                }
            }
        }
    }

    /** Pieces of strings, by which a part of a string can be looked up too. */
    abstract sealed class Text implements Terms permits Tokens, Grams {
        final Hasher64 hasher;

        Text(long seed) {
            this.hasher = Hashing.xxh3_64(seed);
        }

        /**
         * Passes on the hashes that every string has which contains these bytes.
         *
         * @param startsWord whether it is known that no letter or digit comes right before them
         * @param endsWord whether it is known that none comes right after them
         */
        public abstract void hash(
                byte[] text, int from, int to, boolean startsWord, boolean endsWord, LongConsumer sink);

        @Override
        public final void hash(Column values, int from, int to, LongConsumer sink) {
            BytesColumn strings = (BytesColumn) values;
            for (int row = from; row < to; row++) {
                hash(strings.bytes(), strings.offsets()[row], strings.offsets()[row + 1], true, true, sink);
            }
        }
    }

    /** The longest runs of ASCII letters, digits and bytes outside ASCII. */
    final class Tokens extends Text {
        Tokens(long seed) {
            super(seed);
        }

        @Override
        public void hash(byte[] text, int from, int to, boolean startsWord, boolean endsWord, LongConsumer sink) {
            for (int start = from, end = from; start < to; start = ++end) {
                while (end < to && isInWord(text[end])) {
                    end++;
                }
                if (end > start && (start > from || startsWord) && (end < to || endsWord)) {
                    sink.accept(hasher.hashBytesToLong(text, start, end - start));
                }
            }
        }

        private static boolean isInWord(byte character) {
            return character < 0 || Character.isLetterOrDigit(character);
        }
    }

    /** Every run of a fixed number of bytes. */
    final class Grams extends Text {
        private final int length;

        Grams(int length, long seed) {
            super(seed);
            this.length = length;
        }

        @Override
        public void hash(byte[] text, int from, int to, boolean startsWord, boolean endsWord, LongConsumer sink) {
            for (int start = from; start <= to - length; start++) {
                sink.accept(hasher.hashBytesToLong(text, start, length));
            }
        }
    }
}
