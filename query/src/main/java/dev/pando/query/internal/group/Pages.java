package dev.pando.query.internal.group;

import dev.pando.core.internal.execution.PagePool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Hands out stretches of arrays of one kind. The first few are arrays of their own, and the rest lie in pooled pages. */
final class Pages<T> {
    /** Below this, a page that is mostly empty would waste too much. */
    private static final long LEAST_BYTES_FOR_PAGES = 2L * PagePool.PAGE_BYTES;

    private final PagePool<T> pool;
    private final IntFunction<T> newArray;
    private final int elementBytes;
    private final List<T> taken = new ArrayList<>();
    private int room;
    private long byteSize;

    /** The elements of an array from {@code start} on. They hold anything at first. */
    record Stretch<T>(T array, int start) {}

    Pages(PagePool<T> pool, IntFunction<T> newArray, int elementBytes) {
        this.pool = pool;
        this.newArray = newArray;
        this.elementBytes = elementBytes;
    }

    Stretch<T> allocate(int length) {
        int pageLength = PagePool.PAGE_BYTES / elementBytes;
        if (byteSize < LEAST_BYTES_FOR_PAGES || length > pageLength / 2) {
            byteSize += (long) length * elementBytes;
            return new Stretch<>(newArray.apply(length), 0);
        }
        if (length > room || taken.isEmpty()) {
            taken.add(pool.take());
            room = pageLength;
            byteSize += PagePool.PAGE_BYTES;
        }
        room -= length;
        return new Stretch<>(taken.get(taken.size() - 1), pageLength - room - length);
    }

    long byteSize() {
        return byteSize;
    }

    /** No stretch is used after this. */
    void release() {
        taken.forEach(pool::giveBack);
        taken.clear();
    }
}
