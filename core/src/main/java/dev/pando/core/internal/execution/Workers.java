package dev.pando.core.internal.execution;

import dev.pando.core.internal.seam.Scheduler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Spreads independent tasks over at most {@code threads} threads, of which the caller's is one. */
public record Workers(Scheduler scheduler, int threads) {
    /** Returns workers that use no more than {@code limit} threads, and at least one. */
    public Workers limitedTo(long limit) {
        return new Workers(scheduler, (int) Math.max(1, Math.min(threads, limit)));
    }

    /**
     * Runs tasks 0 to {@code count - 1}, starting them in order, and returns once none is running. After a failure no
     * more are started, and the first failure is thrown.
     */
    public void forEach(int count, IntConsumer task) {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Runnable drain = () -> {
            try {
                for (int index = next.getAndIncrement();
                        index < count && failure.get() == null;
                        index = next.getAndIncrement()) {
                    task.accept(index);
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        };
        List<Scheduler.Task<Boolean>> helpers = new ArrayList<>();
        try {
            for (int i = 1; i < Math.min(threads, count); i++) {
                helpers.add(scheduler.run("worker", drain));
            }
            drain.run();
        } finally {
            helpers.forEach(Scheduler.Task::join);
        }
        Throwable first = failure.get();
        if (first instanceof Error error) {
            throw error;
        }
        if (first != null) {
            throw (RuntimeException) first;
        }
    }

    /** As {@link #forEach}, with a result for each element, in the elements' order. */
    public <T, R> List<R> map(List<T> elements, Function<T, R> task) {
        List<R> results = new ArrayList<>(Collections.nCopies(elements.size(), null));
        forEach(elements.size(), index -> results.set(index, task.apply(elements.get(index))));
        return results;
    }
}
