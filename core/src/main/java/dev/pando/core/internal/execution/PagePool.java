package dev.pando.core.internal.execution;

import java.lang.ref.SoftReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Large arrays that a node's queries pass on to each other. New ones would make the heap grow and shrink, and the
 * operating system's page faults then cost more than the work. The garbage collector takes idle ones when it wants room.
 */
public final class PagePool<T> {
    /** A little less than a power of two, which with an array's header would spill into one more region of the heap. */
    public static final int PAGE_BYTES = (4 << 20) - 64;

    private final Supplier<T> newPage;
    private final AtomicReference<@Nullable Idle<T>> top = new AtomicReference<>();

    private static final class Idle<T> {
        final SoftReference<T> page;
        final @Nullable Idle<T> next;

        Idle(T page, @Nullable Idle<T> next) {
            this.page = new SoftReference<>(page);
            this.next = next;
        }
    }

    PagePool(Supplier<T> newPage) {
        this.newPage = newPage;
    }

    /** Returns a page, which may hold anything. It need not be given back. Any thread may call this. */
    public T take() {
        while (true) {
            Idle<T> idle = top.getAndUpdate(first -> first == null ? null : first.next);
            T page = idle == null ? newPage.get() : idle.page.get();
            if (page != null) {
                return page;
            }
        }
    }

    /** Takes a page that nothing reads or writes any more. */
    public void giveBack(T page) {
        top.updateAndGet(first -> new Idle<>(page, first));
    }
}
