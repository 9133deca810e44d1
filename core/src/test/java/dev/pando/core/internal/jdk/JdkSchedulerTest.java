package dev.pando.core.internal.jdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.seam.SchedulerContract;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JdkSchedulerTest extends SchedulerContract {
    private final JdkScheduler scheduler = new JdkScheduler("contract");

    @Override
    protected Scheduler scheduler() {
        return scheduler;
    }

    @Override
    protected Clock clock() {
        return new JdkClock();
    }

    @AfterEach
    void close() {
        scheduler.close();
    }

    @Test
    void threadsAreNamedDaemons() {
        assertThat(scheduler
                        .start("merge", () -> Thread.currentThread().getName())
                        .join())
                .isEqualTo("contract-merge");
        assertThat(scheduler.start("merge", Thread::currentThread).join().isDaemon())
                .isTrue();
    }

    @Test
    void closeEndsEveryThreadAndRefusesWork() {
        Scheduler.Task<Boolean> sleeper = scheduler.run("sleeper", () -> scheduler.sleep(Duration.ofDays(1)));
        scheduler.run("quick", () -> {}).join();

        scheduler.close();

        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("contract-"));
        assertThatThrownBy(sleeper::join).hasMessageContaining("QUERY_WAS_CANCELLED");
        assertThatThrownBy(() -> scheduler.run("late", () -> {})).hasMessageContaining("ABORTED");
    }
}
