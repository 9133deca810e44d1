package dev.pando.mergetree.internal.encoding;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the distinct strings of a granule, in the order that they first occur, and each row's position among them. */
final class StringDictionary {
    private static final Hasher64 HASHER = Hashing.wyhashFinal4();

    /** A string that comes when the table is half full gets an entry of its own, whether or not it is a repeat. */
    private static final int MOST_SLOTS = 1 << 22;

    private final ByteWriter bytes = new ByteWriter();
    private final Scratch codeScratch = new Scratch();
    private final Scratch spanScratch = new Scratch();
    private final Scratch hashScratch = new Scratch();
    private final Scratch slotScratch = new Scratch();

    /** Each holds 0, or the high half of a string's hash and its code plus one. */
    private long[] slots = new long[0];

    private int slotMask;
    private int[] offsets = new int[1];
    private int size;

    /** Replaces the entries by those of {@code column}, and returns each row's code in an array that is reused. */
    long[] build(Column column) {
        int rows = column.size();
        reset(rows);
        long[] codes = codeScratch.atLeast(rows);
        if (!(column instanceof DictionaryColumn dictionary)) {
            addRows((BytesColumn) column, null, rows, codes);
        } else if (dictionary.entries().size() <= rows && rows <= MOST_SLOTS / 2) {
            addEntries(dictionary, codes);
        } else {
            addRows(dictionary.entries(), dictionary.codes(), rows, codes);
        }
        return codes;
    }

    /** Returns the entries, which are valid until the next {@link #build}. */
    BytesColumn entries(DataType type) {
        return new BytesColumn(type, bytes.array(), offsets, size);
    }

    private void reset(int rows) {
        int slotCount = (int) Math.min(MOST_SLOTS, Integer.highestOneBit(Math.max(1, rows - 1)) * 4L);
        slots = slotScratch.atLeast(slotCount);
        Arrays.fill(slots, 0, slotCount, 0);
        slotMask = slotCount - 1;
        if (offsets.length <= rows) {
            offsets = new int[rows + 1];
        }
        bytes.truncate(0);
        size = 0;
    }

    /** Looks each entry up once, however many rows have it. */
    private void addEntries(DictionaryColumn column, long[] codes) {
        BytesColumn entries = column.entries();
        long[] known = spanScratch.atLeast(entries.size());
        Arrays.fill(known, 0, entries.size(), -1);
        for (int row = 0; row < column.size(); row++) {
            int entry = column.codes()[row];
            if (known[entry] < 0) {
                int start = entries.offsets()[entry];
                int length = entries.length(entry);
                known[entry] =
                        add(entries.bytes(), start, length, HASHER.hashBytesToLong(entries.bytes(), start, length));
            }
            codes[row] = known[entry];
        }
    }

    /** Works in passes, so that the cache misses of rows that lie far apart overlap. */
    private void addRows(BytesColumn strings, int @Nullable [] positions, int rows, long[] codes) {
        byte[] source = strings.bytes();
        int[] starts = strings.offsets();
        long[] spans = spanScratch.atLeast(rows);
        for (int row = 0; row < rows; row++) {
            int position = positions == null ? row : positions[row];
            spans[row] = (long) starts[position] << 32 | (starts[position + 1] - starts[position]);
        }
        long[] hashes = hashScratch.atLeast(rows);
        for (int row = 0; row < rows; row++) {
            hashes[row] = HASHER.hashBytesToLong(source, (int) (spans[row] >>> 32), (int) spans[row]);
        }
        for (int row = 0; row < rows; row++) {
            codes[row] = add(source, (int) (spans[row] >>> 32), (int) spans[row], hashes[row]);
        }
    }

    private int add(byte[] source, int start, int length, long hash) {
        int slot = (int) hash & slotMask;
        for (long found = slots[slot]; found != 0; found = slots[slot]) {
            int code = (int) found - 1;
            if ((found ^ hash) >>> 32 == 0
                    && Arrays.equals(bytes.array(), offsets[code], offsets[code + 1], source, start, start + length)) {
                return code;
            }
            slot = (slot + 1) & slotMask;
        }
        bytes.write(source, start, length);
        offsets[++size] = bytes.size();
        if (size <= MOST_SLOTS / 2) {
            slots[slot] = (hash & -1L << 32) | size;
        }
        return size - 1;
    }
}
