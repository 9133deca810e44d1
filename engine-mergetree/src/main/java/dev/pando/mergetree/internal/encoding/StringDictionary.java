package dev.pando.mergetree.internal.encoding;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.internal.binary.ByteRuns;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the distinct strings of a granule, in the order that they first occur, and each row's position among them. */
final class StringDictionary {

    /** Few enough that the strings which were fetched for a batch are still in the cache when they are hashed. */
    private static final int ROWS_PER_BATCH = 256;

    /** A string that comes when the table is half full gets an entry of its own, whether or not it is a repeat. */
    private static final int MOST_SLOTS = 1 << 22;

    private final ByteWriter bytes = new ByteWriter();
    private final Scratch codeScratch = new Scratch();
    private final Scratch spanScratch = new Scratch();

    /** Each holds 0, or an entry's code plus one. */
    private int[] slots = new int[0];

    private long[] entryHashes = new long[0];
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
        if (slots.length < slotCount) {
            slots = new int[slotCount];
        }
        Arrays.fill(slots, 0, slotCount, 0);
        slotMask = slotCount - 1;
        if (offsets.length <= rows) {
            offsets = new int[rows + 1];
            entryHashes = new long[rows];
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
                known[entry] = add(entries.bytes(), entries.offsets()[entry], entries.length(entry));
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
        for (int from = 0; from < rows; from += ROWS_PER_BATCH) {
            int to = Math.min(rows, from + ROWS_PER_BATCH);
            if (positions != null && source.length > 0) {
                fetch(source, spans, codes, from, to);
            }
            for (int row = from; row < to; row++) {
                codes[row] = add(source, (int) (spans[row] >>> 32), (int) spans[row]);
            }
        }
    }

    /** Brings strings into the cache by reading three bytes of each. They are stored only so that the reads happen. */
    private static void fetch(byte[] source, long[] spans, long[] discard, int from, int to) {
        int last = source.length - 1;
        for (int row = from; row < to; row++) {
            int start = (int) (spans[row] >>> 32);
            int length = (int) spans[row];
            discard[row] = source[Math.min(start, last)]
                    ^ source[Math.min(start + length / 2, last)]
                    ^ source[Math.min(start + length, last)];
        }
    }

    private int add(byte[] source, int start, int length) {
        long hash = ByteRuns.hash(source, start, length);
        int slot = (int) (hash >>> 40) & slotMask;
        for (int code = slots[slot] - 1; code >= 0; code = slots[slot] - 1) {
            if (entryHashes[code] == hash
                    && offsets[code + 1] - offsets[code] == length
                    && ByteRuns.areEqual(bytes.array(), offsets[code], source, start, length)) {
                return code;
            }
            slot = (slot + 1) & slotMask;
        }
        bytes.write(source, start, length);
        entryHashes[size] = hash;
        offsets[++size] = bytes.size();
        if (size <= MOST_SLOTS / 2) {
            slots[slot] = size;
        }
        return size - 1;
    }
}
