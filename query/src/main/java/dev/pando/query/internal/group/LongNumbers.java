package dev.pando.query.internal.group;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.util.Arrays;

/** A table from longs to dense numbers, which are given out in order of first appearance. */
public final class LongNumbers {
    private static final int FIRST_SLOT_BITS = 6;
    private static final int MOST_SLOT_BITS = 30;

    /** Up to this size the slots are kept sparser, since they fit the cache anyway. */
    private static final int MOST_SPARSE_SLOTS = 1 << 16;

    /** Few enough that what the first look at a batch fetched is still in the cache for the second. */
    private static final int ROWS_PER_BATCH = 512;

    private static final int DIRECT_KEY_BITS = 16;
    private static final int LEAST_ROWS_FOR_DIRECT = 256;
    private static final int SAMPLED_ROWS = 32;
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    /** Each holds a key's number plus one, so that 0 is a free slot. */
    private int[] slots = new int[1 << FIRST_SLOT_BITS];

    /** By number plus one. */
    private long[] keys = new long[1 + capacity(slots.length)];

    /** The numbers plus one of small keys, by key, as far as they have been asked for. */
    private int[] direct = new int[1];

    private int size;

    int size() {
        return size;
    }

    long byteSize() {
        return (long) Integer.BYTES * (slots.length + direct.length) + (long) Long.BYTES * keys.length;
    }

    /** Returns the keys numbered from {@code from} up to, and without, {@code to}. */
    long[] keys(int from, int to) {
        return Arrays.copyOfRange(keys, from + 1, to + 1);
    }

    /** Makes room for this many keys. */
    void expect(int count) {
        int slotCount = slots.length;
        while (capacity(slotCount) <= count && slotCount < 1 << MOST_SLOT_BITS) {
            slotCount *= 2;
        }
        if (slotCount > slots.length) {
            resize(slotCount);
        }
    }

    /** Writes each value's number, and adds the values that are new. */
    public void assign(long[] values, int rows, int[] numbers) {
        if (looksSmall(values, rows)) {
            assignSmall(values, rows, numbers);
            return;
        }
        int[] open = new int[Math.min(rows, ROWS_PER_BATCH)];
        for (int from = 0; from < rows; from += ROWS_PER_BATCH) {
            int to = Math.min(rows, from + ROWS_PER_BATCH);
            readFirstSlots(values, from, to, numbers);
            addAll(values, open, listOpenRows(values, from, to, numbers, open, 1), numbers);
        }
    }

    /** Writes each value's number, or -1. Any thread may call this once nothing is being assigned. */
    public void find(long[] values, int rows, int[] numbers) {
        int[] open = new int[Math.min(rows, ROWS_PER_BATCH)];
        for (int from = 0; from < rows; from += ROWS_PER_BATCH) {
            int to = Math.min(rows, from + ROWS_PER_BATCH);
            readFirstSlots(values, from, to, numbers);
            int count = listOpenRows(values, from, to, numbers, open, 0);
            for (int i = 0; i < count; i++) {
                numbers[open[i]] = slots[slotOf(values[open[i]])] - 1;
            }
        }
    }

    /** Guesses from a few values whether an array by key would serve them, and be worth its size. */
    private boolean looksSmall(long[] values, int rows) {
        long bits = 0;
        for (int row = 0; row < rows; row += 1 + rows / SAMPLED_ROWS) {
            bits |= values[row];
        }
        return bits >>> DIRECT_KEY_BITS == 0
                && (bits < direct.length || (rows >= LEAST_ROWS_FOR_DIRECT && bits < 8L * rows));
    }

    private void assignSmall(long[] values, int rows, int[] numbers) {
        for (int row = assignKnown(values, 0, rows, numbers);
                row < rows;
                row = assignKnown(values, row + 1, rows, numbers)) {
            long key = values[row];
            numbers[row] = add(key);
            if (key >>> DIRECT_KEY_BITS == 0) {
                if (key >= direct.length) {
                    direct = Arrays.copyOf(direct, 2 * Integer.highestOneBit((int) key));
                }
                direct[(int) key] = numbers[row] + 1;
            }
        }
    }

    /** Stops at the first value that is not in {@link #direct}. With no call in it, the loop keeps all in registers. */
    private int assignKnown(long[] values, int from, int to, int[] numbers) {
        int[] known = direct;
        int mask = known.length - 1;
        for (int row = from; row < to; row++) {
            int found = known[(int) values[row] & mask];
            if (found == 0 || (values[row] & ~(long) mask) != 0) {
                return row;
            }
            numbers[row] = found - 1;
        }
        return to;
    }

    /** Writes the number in each value's first slot. These loops have no branch, so the cache misses of many rows overlap. */
    private void readFirstSlots(long[] values, int from, int to, int[] numbers) {
        int[] table = slots;
        int shift = Long.numberOfLeadingZeros(table.length - 1L);
        int mask = table.length - 1;
        for (int row = from; row < to; row++) {
            numbers[row] = table[firstSlot(values[row], shift) & mask] - 1;
        }
    }

    /**
     * Lists the rows that their first slot does not settle, and returns how many there are.
     *
     * @param freeIsOpen 1 if a free slot leaves a row open, or 0 if it settles that the value is absent
     */
    private int listOpenRows(long[] values, int from, int to, int[] numbers, int[] open, int freeIsOpen) {
        long[] known = keys;
        for (int row = from; row < to; row++) {
            long difference = known[numbers[row] + 1] ^ values[row];
            int isFree = numbers[row] >>> 31;
            open[row - from] = ((int) ((difference | -difference) >>> 63) & ~isFree) | (isFree & freeIsOpen);
        }
        int count = 0;
        for (int i = 0; i < to - from; i++) {
            int isOpen = open[i];
            open[count] = from + i;
            count += isOpen;
        }
        return count;
    }

    private void addAll(long[] values, int[] rows, int count, int[] numbers) {
        for (int i = 0; i < count; i++) {
            numbers[rows[i]] = add(values[rows[i]]);
        }
    }

    private int add(long key) {
        int slot = slotOf(key);
        int found = slots[slot];
        if (found != 0) {
            return found - 1;
        }
        slots[slot] = ++size;
        keys[size] = key;
        if (size + 1 == keys.length) {
            grow();
        }
        return size - 1;
    }

    /** Returns the slot that holds the key, or the free one where it belongs. */
    private int slotOf(long key) {
        int mask = slots.length - 1;
        int slot = firstSlot(key, Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0 && keys[slots[slot]] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private static int firstSlot(long key, int shift) {
        return (int) (((key ^ key >>> 32) * GOLDEN_RATIO) >>> shift);
    }

    private static int capacity(int slotCount) {
        return slotCount <= MOST_SPARSE_SLOTS ? slotCount / 4 : slotCount / 2;
    }

    private void grow() {
        if (slots.length == 1 << MOST_SLOT_BITS) {
            throw new PandoException(ErrorCode.MEMORY_LIMIT_EXCEEDED, "One hash table holds at most 2^29 keys");
        }
        resize(slots.length * (slots.length < MOST_SPARSE_SLOTS ? 4 : 2));
    }

    private void resize(int slotCount) {
        int[] table = new int[slotCount];
        int mask = table.length - 1;
        int shift = Long.numberOfLeadingZeros(mask);
        for (int found = 1; found <= size; found++) {
            int slot = firstSlot(keys[found], shift);
            while (table[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            table[slot] = found;
        }
        slots = table;
        keys = Arrays.copyOf(keys, 1 + capacity(table.length));
    }
}
