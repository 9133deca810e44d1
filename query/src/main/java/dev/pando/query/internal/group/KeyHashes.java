package dev.pando.query.internal.group;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteRuns;
import dev.pando.core.type.Types;
import java.util.Arrays;

/** Hashes the rows of key columns, a column at a time. Equal keys agree, whatever the form of their columns. */
final class KeyHashes {
    /** Not the multiplier of {@link LongNumbers}, or the keys of one partition would crowd into few slots. */
    private static final long MULTIPLIER = 0xD6E8_FEB8_6659_FD93L;

    private static final long OF_NULL = 0x2545_F491_4F6C_DD1DL;

    private KeyHashes() {}

    /** Returns a hash for each row, whose high bits are the best. */
    static long[] of(Block keys) {
        long[] hashes = new long[keys.rowCount()];
        mixIn(keys, hashes);
        return hashes;
    }

    /** As {@link #of}, into the start of an array that is there already. */
    static void write(Block keys, long[] hashes) {
        Arrays.fill(hashes, 0, keys.rowCount(), 0);
        mixIn(keys, hashes);
    }

    private static void mixIn(Block keys, long[] hashes) {
        for (int i = 0; i < keys.columnCount(); i++) {
            mixIn(words(keys.column(i)), keys.rowCount(), hashes);
        }
    }

    /** Returns the bits of a flat column of longs or doubles. */
    static long[] bits(Column column) {
        if (column instanceof LongColumn longs) {
            return longs.values();
        }
        double[] values = ((DoubleColumn) column).values();
        long[] bits = new long[column.size()];
        for (int row = 0; row < bits.length; row++) {
            bits[row] = Double.doubleToLongBits(values[row]);
        }
        return bits;
    }

    private static void mixIn(long[] words, int rows, long[] hashes) {
        for (int row = 0; row < rows; row++) {
            hashes[row] = mix(hashes[row], words[row]);
        }
    }

    private static long mix(long hash, long word) {
        long mixed = (Long.rotateLeft(hash, 23) + word + 1) * MULTIPLIER;
        return (mixed ^ mixed >>> 32) * MULTIPLIER;
    }

    /** Returns a number for each row that equal values share. The array may be the column's own. */
    private static long[] words(Column column) {
        if (column instanceof BytesColumn strings) {
            return ofStrings(strings);
        }
        if (column instanceof DictionaryColumn dictionary) {
            return ofDictionary(dictionary);
        }
        if (column instanceof ConstantColumn constant) {
            long[] words = new long[column.size()];
            Arrays.fill(words, words(constant.value())[0]);
            return words;
        }
        if (column instanceof NullableColumn nullable) {
            return withNulls(words(nullable.values()), nullable.nulls(), column.size());
        }
        if (column instanceof WideColumn wide) {
            long[] words = new long[column.size()];
            mixIn(wide.highs(), words.length, words);
            mixIn(wide.lows(), words.length, words);
            return words;
        }
        if (column instanceof TupleColumn tuples) {
            return of(new Block(tuples.elements(), column.size()));
        }
        return column instanceof ArrayColumn arrays ? ofArrays(arrays) : bits(column);
    }

    private static long[] ofStrings(BytesColumn strings) {
        byte[] bytes = strings.bytes();
        int[] offsets = strings.offsets();
        long[] words = new long[strings.size()];
        for (int row = 0; row < words.length; row++) {
            words[row] = ByteRuns.hash(bytes, offsets[row], offsets[row + 1] - offsets[row]);
        }
        return words;
    }

    private static long[] ofDictionary(DictionaryColumn dictionary) {
        BytesColumn entries = dictionary.entries();
        int[] codes = dictionary.codes();
        if (entries.size() < dictionary.size()) {
            return new LongColumn(Types.INT64, ofStrings(entries))
                    .take(codes, dictionary.size())
                    .values();
        }
        long[] words = new long[dictionary.size()];
        for (int row = 0; row < words.length; row++) {
            words[row] = ByteRuns.hash(entries.bytes(), entries.offsets()[codes[row]], entries.length(codes[row]));
        }
        return words;
    }

    private static long[] withNulls(long[] values, boolean[] nulls, int rows) {
        long[] words = new long[rows];
        for (int row = 0; row < rows; row++) {
            words[row] = nulls[row] ? OF_NULL : values[row];
        }
        return words;
    }

    private static long[] ofArrays(ArrayColumn arrays) {
        long[] elements = words(arrays.elements());
        long[] words = new long[arrays.size()];
        for (int row = 0; row < words.length; row++) {
            for (int element = arrays.offsets()[row]; element < arrays.offsets()[row + 1]; element++) {
                words[row] = mix(words[row], elements[element]);
            }
        }
        return words;
    }
}
