package dev.pando.testkit.internal.seam.scheduler;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.seam.Scheduler;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The outcome of work on a simulated thread. */
final class SimulatedTask<T> implements Scheduler.Task<T> {
    private final Signal ended;
    private @Nullable Supplier<T> outcome;

    SimulatedTask(Signal ended) {
        this.ended = ended;
    }

    void run(Supplier<T> work) {
        try {
            T result = work.get();
            outcome = () -> result;
        } catch (RuntimeException | Error failure) {
            outcome = () -> {
                throw failure;
            };
        }
        ended.wakeAll();
    }

    @Override
    public T join() {
        ended.awaitUntil(() -> outcome != null);
        return requireNonNull(outcome).get();
    }
}
