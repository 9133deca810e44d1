package dev.pando.core.internal.background;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Probe;
import dev.pando.core.internal.seam.Scheduler;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Job}s in the order in which they were triggered, on at most a given number of workers. Workers start when
 * they are first needed, and sleep while no job is due.
 */
public final class BackgroundPool implements AutoCloseable {
    /** How long a worker sleeps with no alarm set, and the longest delay, so that nanoseconds cannot overflow. */
    private static final Duration FOREVER = Duration.ofDays(36_500);

    private final String name;
    private final int threads;
    private final Scheduler scheduler;
    private final Clock clock;
    private final long originNanos;

    /** Guards the fields below, and those of every job. */
    private final Monitor monitor;

    private final Deque<PooledJob> ready = new ArrayDeque<>();
    private final NavigableSet<Alarm> alarms =
            new TreeSet<>(Comparator.comparingLong(Alarm::dueNanos).thenComparingLong(Alarm::sequence));
    private final List<Scheduler.Task<Boolean>> workers = new ArrayList<>();
    private final List<PooledJob> busy = new ArrayList<>();
    private long alarmsSet;
    private boolean closed;

    public BackgroundPool(String name, int threads, Scheduler scheduler, Clock clock) {
        if (threads < 1) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "Pool %s needs at least one thread, but has %d".formatted(name, threads));
        }
        this.name = name;
        this.threads = threads;
        this.scheduler = scheduler;
        this.clock = clock;
        this.originNanos = clock.nanoTime();
        this.monitor = scheduler.newMonitor();
        scheduler.probe().onPool(new Inspection());
    }

    /** Returns a job that does nothing until it is triggered. */
    public Job newJob(String name, Runnable step) {
        return new PooledJob(new RetriedStep(name, step, scheduler.newMonitor()));
    }

    /** Waits for the steps that are running, and starts no more. A step must not call this. */
    @Override
    public void close() {
        monitor.update(() -> closed = true);
        monitor.call(() -> List.copyOf(workers)).forEach(Scheduler.Task::join);
    }

    private void work() {
        for (Optional<PooledJob> next = take(); next.isPresent(); next = take()) {
            PooledJob job = next.get();
            Optional<Duration> pause = job.step.run();
            monitor.run(() -> job.finish(pause));
        }
    }

    /** Waits for a job to run, or returns nothing once the pool is closed. */
    private Optional<PooledJob> take() {
        return monitor.call(() -> {
            while (!closed) {
                ringDueAlarms();
                if (!ready.isEmpty()) {
                    PooledJob job = ready.remove();
                    job.begin();
                    return Optional.of(job);
                }
                monitor.await(
                        alarms.isEmpty()
                                ? FOREVER
                                : Duration.ofNanos(alarms.first().dueNanos() - elapsedNanos()));
            }
            return Optional.empty();
        });
    }

    private void ringDueAlarms() {
        while (!alarms.isEmpty() && alarms.first().dueNanos() <= elapsedNanos()) {
            requireNonNull(alarms.pollFirst()).job().request();
        }
    }

    /** Sees to it that each ready job has a free worker, and that one more watches the alarms, within the limit. */
    private void provideWorkers() {
        int wanted = Math.min(threads, busy.size() + ready.size() + (alarms.isEmpty() ? 0 : 1));
        while (!closed && workers.size() < wanted) {
            workers.add(scheduler.run(name + "-" + (workers.size() + 1), this::work));
        }
    }

    private long elapsedNanos() {
        return clock.nanoTime() - originNanos;
    }

    private record Alarm(long dueNanos, long sequence, PooledJob job) {}

    private final class Inspection implements Probe.Pool {
        /** A job is ready once its time has come, though no worker may have woken to see that. */
        @Override
        public List<String> busyJobs() {
            return monitor.call(() -> {
                long now = elapsedNanos();
                Stream<PooledJob> due = alarms.stream()
                        .takeWhile(alarm -> alarm.dueNanos() <= now)
                        .map(Alarm::job);
                return Stream.concat(Stream.concat(busy.stream(), ready.stream()), due)
                        .map(job -> job.step.name())
                        .toList();
            });
        }

        @Override
        public List<String> failedJobs() {
            return failed().stream()
                    .flatMap(job ->
                            job
                                    .lastFailure()
                                    .map(failure -> job.step.name() + " fails with " + failure.code())
                                    .stream())
                    .sorted()
                    .toList();
        }

        @Override
        public void retryNow() {
            failed().forEach(Job::trigger);
        }

        private List<PooledJob> failed() {
            return monitor.call(() -> alarms.stream()
                    .map(Alarm::job)
                    .filter(job -> job.lastFailure().isPresent())
                    .distinct()
                    .toList());
        }
    }

    private final class PooledJob implements Job {
        private final RetriedStep step;
        private boolean requested;
        private boolean running;
        private @Nullable Alarm delayed;
        private @Nullable Alarm retry;

        PooledJob(RetriedStep step) {
            this.step = step;
        }

        @Override
        public void trigger() {
            monitor.run(() -> {
                if (request()) {
                    provideWorkers();
                    monitor.signalOne();
                }
            });
        }

        @Override
        public void triggerAfter(Duration delay) {
            monitor.run(() -> {
                Alarm alarm = alarmAfter(delay.compareTo(FOREVER) < 0 ? delay : FOREVER);
                if (delayed == null || !alarms.contains(delayed) || alarm.dueNanos() < delayed.dueNanos()) {
                    cancel(delayed);
                    delayed = alarm;
                    set(alarm);
                }
            });
        }

        @Override
        public Optional<PandoException> lastFailure() {
            return step.lastFailure();
        }

        @Override
        public void close() {
            step.close();
            monitor.run(() -> {
                ready.remove(this);
                scheduler.probe().onProgress();
                cancel(delayed);
                cancel(retry);
            });
        }

        /** Notes that a run is wanted, and returns whether that put the job in the queue. */
        boolean request() {
            if (requested || step.isClosed()) {
                return false;
            }
            requested = true;
            return !running && ready.add(this);
        }

        void begin() {
            requested = false;
            running = true;
            cancel(retry);
            busy.add(this);
            provideWorkers();
        }

        void finish(Optional<Duration> pause) {
            running = false;
            busy.remove(this);
            scheduler.probe().onProgress();
            if (requested) {
                // The calling worker is free again, so nobody else needs waking.
                ready.add(this);
            } else if (pause.isPresent()) {
                retry = alarmAfter(pause.get());
                set(retry);
            }
        }

        private Alarm alarmAfter(Duration delay) {
            return new Alarm(elapsedNanos() + delay.toNanos(), alarmsSet++, this);
        }

        private void set(Alarm alarm) {
            if (!step.isClosed()) {
                alarms.add(alarm);
                provideWorkers();
                monitor.signalAll();
            }
        }

        private void cancel(@Nullable Alarm alarm) {
            if (alarm != null) {
                alarms.remove(alarm);
            }
        }
    }
}
