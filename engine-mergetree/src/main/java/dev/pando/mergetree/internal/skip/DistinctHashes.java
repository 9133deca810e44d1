package dev.pando.mergetree.internal.skip;

import java.util.function.LongConsumer;

/** The distinct hashes of one summary, which decide the size of its filter. It takes no more once it is full. */
final class DistinctHashes implements LongConsumer {
    private static final int MOST_HASHES = 1 << 20;

    /** Zero marks a free slot, so that hash is kept apart. */
    private long[] slots = new long[64];

    private boolean hasZero;
    private int size;

    int size() {
        return size;
    }

    boolean isFull() {
        return size >= MOST_HASHES;
    }

    @Override
    public void accept(long hash) {
        if (hash == 0) {
            hasZero = true;
        } else if (!isFull() && put(slots, hash) && ++size > slots.length / 2) {
            long[] larger = new long[2 * slots.length];
            for (long known : slots) {
                if (known != 0) {
                    put(larger, known);
                }
            }
            slots = larger;
        }
    }

    void forEach(LongConsumer sink) {
        if (hasZero) {
            sink.accept(0);
        }
        for (long hash : slots) {
            if (hash != 0) {
                sink.accept(hash);
            }
        }
    }

    /** Returns whether the hash is new. */
    private static boolean put(long[] slots, long hash) {
        int slot = (int) hash & (slots.length - 1);
        while (slots[slot] != 0 && slots[slot] != hash) {
            slot = (slot + 1) & (slots.length - 1);
        }
        boolean isNew = slots[slot] == 0;
        slots[slot] = hash;
        return isNew;
    }
}
