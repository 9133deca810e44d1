package dev.pando.core.internal.seam;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What every binding of {@link Scheduler}, with its {@link Monitor} and its {@link Clock}, must do. */
public abstract class SchedulerContract {
    protected abstract Scheduler scheduler();

    protected abstract Clock clock();

    @Test
    void joinReturnsTheResultOrThrowsTheFailure() {
        RuntimeException failure = new IllegalStateException("broken");
        Scheduler.Task<Boolean> failing = scheduler().run("failing", () -> {
            throw failure;
        });

        assertThat(scheduler().start("answer", () -> 42).join()).isEqualTo(42);
        assertThatThrownBy(failing::join).isSameAs(failure);
    }

    @Test
    void everyTaskRunsAtOnce() {
        Monitor monitor = scheduler().newMonitor();
        int[] arrived = {0};
        List<Scheduler.Task<Boolean>> tasks = IntStream.range(0, 20)
                .mapToObj(index -> scheduler().start("party", () -> {
                    monitor.update(() -> arrived[0]++);
                    return monitor.awaitUntil(() -> arrived[0] == 20, clock().deadline(Duration.ofMinutes(1)));
                }))
                .toList();

        assertThat(tasks).allMatch(Scheduler.Task::join);
    }

    @Test
    void waitEndsAtItsDeadline() {
        long start = clock().nanoTime();

        assertThat(scheduler().newMonitor().awaitUntil(() -> false, clock().deadline(Duration.ofMillis(5))))
                .isFalse();
        assertThat(clock().nanoTime() - start).isGreaterThanOrEqualTo(5_000_000);
    }

    @Test
    void interruptEndsWaitsButNotJoinAndStaysSet() {
        Monitor monitor = scheduler().newMonitor();
        Scheduler.Task<Boolean> task = scheduler().run("slow", () -> scheduler().sleep(Duration.ofMillis(10)));
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> scheduler().sleep(Duration.ofDays(1))).hasMessageContaining("QUERY_WAS_CANCELLED");
        assertThatThrownBy(() -> monitor.awaitUntil(() -> false)).hasMessageContaining("QUERY_WAS_CANCELLED");
        assertThat(task.join()).isTrue();
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void randomNumbersDiffer() {
        assertThat(LongStream.generate(scheduler()::randomLong).limit(100)).doesNotHaveDuplicates();
    }
}
