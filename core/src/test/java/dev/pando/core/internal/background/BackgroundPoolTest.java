package dev.pando.core.internal.background;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkClock;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Probe;
import dev.pando.core.internal.seam.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BackgroundPoolTest {
    private final JdkScheduler scheduler = new JdkScheduler("pool-test");
    private final BackgroundPool single = new BackgroundPool("single", 1, scheduler, new JdkClock());
    private final BackgroundPool pair = new BackgroundPool("pair", 2, scheduler, new JdkClock());
    private final List<String> events = new CopyOnWriteArrayList<>();
    private final Semaphore gate = new Semaphore(0);

    @AfterEach
    void close() {
        gate.release(100);
        single.close();
        pair.close();
        scheduler.close();
    }

    @Test
    void jobsRunInOrderAndTriggersCoalesce() {
        Job first = gated(single, "first");
        Job second = noting(single, "second");
        first.trigger();
        awaitEvents("first");

        first.trigger();
        second.trigger();
        noting(single, "third").trigger();
        second.trigger();
        first.trigger();
        gate.release(100);

        awaitEvents("first", "second", "third", "first");
    }

    @Test
    void jobNeverOverlapsItselfAndLeavesOtherWorkersFree() {
        Job slow = gated(pair, "slow");
        slow.trigger();
        awaitEvents("slow");

        slow.trigger();
        noting(pair, "other").triggerAfter(Duration.ofMillis(1));

        awaitEvents("slow", "other");
        gate.release();
        awaitEvents("slow", "other", "slow");
    }

    @Test
    void earliestDelayWins() {
        noting(single, "never").triggerAfter(Duration.ofSeconds(Long.MAX_VALUE));
        Job job = noting(single, "soon");
        job.triggerAfter(Duration.ofDays(1));
        job.triggerAfter(Duration.ofMillis(5));
        job.triggerAfter(Duration.ofDays(2));
        awaitEvents("soon");

        job.triggerAfter(Duration.ofMillis(5));
        awaitEvents("soon", "soon");
    }

    @Test
    void jobWhoseTimeHasComeIsBusyBeforeAWorkerNotices() {
        AtomicReference<Probe.Pool> inspection = new AtomicReference<>();
        try (BackgroundPool pool = new BackgroundPool("watched", 1, reportingTo(inspection), new JdkClock())) {
            gated(pool, "slow").trigger();
            awaitEvents("slow");
            noting(pool, "due").triggerAfter(Duration.ZERO);
            noting(pool, "later").triggerAfter(Duration.ofDays(1));

            List<String> busy = inspection.get().busyJobs();
            gate.release();

            assertThat(busy).containsExactly("slow", "due");
        }
    }

    @Test
    void failureIsRememberedAndRetriedUntilARunEndsWell() {
        AtomicBoolean broken = new AtomicBoolean(true);
        Job job = single.newJob("flaky", () -> {
            if (broken.get()) {
                throw new PandoException(ErrorCode.NETWORK_ERROR, "Down");
            }
        });
        job.trigger();

        eventually(() -> assertThat(job.lastFailure().map(PandoException::code)).contains(ErrorCode.NETWORK_ERROR));
        broken.set(false);
        eventually(() -> assertThat(job.lastFailure()).isEmpty());
    }

    @Test
    void pausesDoubleUpToFiveSeconds() {
        RetriedStep step = new RetriedStep(
                "broken",
                () -> {
                    throw new IllegalStateException("broken");
                },
                scheduler.newMonitor());

        assertThat(Stream.generate(step::run)
                        .limit(9)
                        .map(pause -> pause.orElseThrow().toMillis()))
                .containsExactly(50L, 100L, 200L, 400L, 800L, 1600L, 3200L, 5000L, 5000L);
    }

    @Test
    void triggerCutsAPauseShort() {
        Clock stopped = new Clock() {
            @Override
            public Instant now() {
                return Instant.EPOCH;
            }

            @Override
            public long nanoTime() {
                return 0;
            }
        };
        try (BackgroundPool pool = new BackgroundPool("stopped", 1, scheduler, stopped)) {
            Job job = pool.newJob("broken", () -> {
                events.add("run");
                throw new IllegalStateException("broken");
            });
            job.trigger();
            noting(pool, "paused").trigger();
            awaitEvents("run", "paused");

            job.trigger();
            awaitEvents("run", "paused", "run");
        }
    }

    @Test
    void closeWaitsForTheRunningStepAndPreventsMore() {
        Job job = gated(single, "step");
        job.trigger();
        awaitEvents("step");
        job.trigger();
        Thread closer = new Thread(job::close);
        closer.start();

        eventually(() -> assertThat(closer.getState()).isEqualTo(Thread.State.WAITING));
        gate.release(100);
        eventually(() -> assertThat(closer.isAlive()).isFalse());
        job.trigger();
        noting(single, "last").trigger();
        awaitEvents("step", "last");
    }

    @Test
    void stepMayCloseItsOwnJob() {
        AtomicReference<Job> job = new AtomicReference<>();
        job.set(single.newJob("once", () -> {
            job.get().close();
            events.add("closed");
        }));
        job.get().trigger();

        awaitEvents("closed");
    }

    private Job noting(BackgroundPool pool, String name) {
        return pool.newJob(name, () -> events.add(name));
    }

    private Job gated(BackgroundPool pool, String name) {
        return pool.newJob(name, () -> {
            events.add(name);
            gate.acquireUninterruptibly();
        });
    }

    private void awaitEvents(String... expected) {
        eventually(() -> assertThat(events).containsExactly(expected));
    }

    private static void eventually(Runnable assertion) {
        await().pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(assertion::run);
    }

    private Scheduler reportingTo(AtomicReference<Probe.Pool> inspection) {
        return new Scheduler() {
            @Override
            public <T> Task<T> start(String name, Supplier<T> work) {
                return scheduler.start(name, work);
            }

            @Override
            public Monitor newMonitor() {
                return scheduler.newMonitor();
            }

            @Override
            public void sleep(Duration duration) {
                scheduler.sleep(duration);
            }

            @Override
            public long randomLong() {
                return scheduler.randomLong();
            }

            @Override
            public int parallelism() {
                return scheduler.parallelism();
            }

            @Override
            public Probe probe() {
                return new Probe() {
                    @Override
                    public void onPool(Pool pool) {
                        inspection.set(pool);
                    }
                };
            }
        };
    }
}
