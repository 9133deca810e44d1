package dev.pando.query.internal.group;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;

/** A table from longs to their dense numbers: an array for small keys, and open addressing for the rest. */
final class LongNumbers {
    private static final int MOST_DIRECT_BITS = 16;
    private static final int FIRST_SLOT_BITS = 6;
    private static final int MOST_SLOT_BITS = 30;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final boolean isDirect;
    private long[] keys;
    /** Each slot's number plus one, so that 0 is a free slot. */
    private int[] slots;

    private int slotBits;
    private int size;

    /** Takes keys that are unsigned numbers of {@code keyBits} bits. */
    LongNumbers(int keyBits) {
        isDirect = keyBits <= MOST_DIRECT_BITS;
        slotBits = isDirect ? keyBits : FIRST_SLOT_BITS;
        slots = new int[1 << slotBits];
        keys = new long[isDirect ? 0 : slots.length];
    }

    int size() {
        return size;
    }

    void number(long[] values, int rows, int[] numbers, boolean mayAdd) {
        if (isDirect) {
            numberDirectly(values, rows, numbers, mayAdd);
            return;
        }
        for (int row = 0; row < rows; row++) {
            long key = values[row];
            int slot = slotOf(key);
            if (slots[slot] == 0 && mayAdd) {
                keys[slot] = key;
                slots[slot] = ++size;
            }
            numbers[row] = slots[slot] - 1;
            if (size > slots.length / 2) {
                grow();
            }
        }
    }

    private void numberDirectly(long[] values, int rows, int[] numbers, boolean mayAdd) {
        int[] table = slots;
        int mask = table.length - 1;
        for (int row = 0; row < rows; row++) {
            int slot = (int) values[row] & mask;
            if (table[slot] == 0 && mayAdd) {
                table[slot] = ++size;
            }
            numbers[row] = table[slot] - 1;
        }
    }

    /** Returns the slot that holds the key, or the free one where it belongs. */
    private int slotOf(long key) {
        int mask = slots.length - 1;
        int slot = (int) (((key ^ key >>> 32) * GOLDEN_RATIO) >>> (Long.SIZE - slotBits));
        while (slots[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        if (slotBits == MOST_SLOT_BITS) {
            throw new PandoException(ErrorCode.MEMORY_LIMIT_EXCEEDED, "One hash table holds at most 2^29 keys");
        }
        long[] oldKeys = keys;
        int[] oldSlots = slots;
        slotBits++;
        keys = new long[1 << slotBits];
        slots = new int[1 << slotBits];
        for (int old = 0; old < oldSlots.length; old++) {
            if (oldSlots[old] != 0) {
                int slot = slotOf(oldKeys[old]);
                keys[slot] = oldKeys[old];
                slots[slot] = oldSlots[old];
            }
        }
    }
}
