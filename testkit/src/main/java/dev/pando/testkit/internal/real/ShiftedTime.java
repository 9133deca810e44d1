package dev.pando.testkit.internal.real;

import dev.pando.core.internal.jdk.JdkClock;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Real time that a test can move on. Timed waits wake at each jump, and measure again what is left. */
final class ShiftedTime implements Clock {
    private final Clock system = new JdkClock();
    private final AtomicLong shiftNanos = new AtomicLong();
    private final Queue<Monitor> waitedOn = new ConcurrentLinkedQueue<>();

    @Override
    public Instant now() {
        return system.now().plusNanos(shiftNanos.get());
    }

    @Override
    public long nanoTime() {
        return system.nanoTime() + shiftNanos.get();
    }

    void advance(Duration duration) {
        shiftNanos.addAndGet(duration.toNanos());
        waitedOn.forEach(monitor -> monitor.run(monitor::signalAll));
    }

    Clock skewedBy(Supplier<Duration> skew) {
        return new Clock() {
            @Override
            public Instant now() {
                return ShiftedTime.this.now().plus(skew.get());
            }

            @Override
            public long nanoTime() {
                return ShiftedTime.this.nanoTime();
            }
        };
    }

    Scheduler wrap(Scheduler plain) {
        return new Scheduler() {
            @Override
            public <T> Task<T> start(String name, Supplier<T> work) {
                return plain.start(name, work);
            }

            @Override
            public Monitor newMonitor() {
                return new WakingMonitor(plain.newMonitor());
            }

            @Override
            public void sleep(Duration duration) {
                newMonitor().awaitUntil(() -> false, deadline(duration));
            }

            @Override
            public long randomLong() {
                return plain.randomLong();
            }

            @Override
            public int parallelism() {
                return plain.parallelism();
            }
        };
    }

    private final class WakingMonitor implements Monitor {
        private final Monitor plain;

        /** The shift when the holder got the lock, which is before it worked out how long to wait. */
        private long knownShift;

        WakingMonitor(Monitor plain) {
            this.plain = plain;
        }

        @Override
        public void lock() {
            plain.lock();
            knownShift = shiftNanos.get();
        }

        @Override
        public void unlock() {
            plain.unlock();
        }

        @Override
        public void await(Duration timeout) {
            waitedOn.add(plain);
            try {
                if (knownShift == shiftNanos.get()) {
                    plain.await(timeout);
                }
            } finally {
                waitedOn.remove(plain);
                knownShift = shiftNanos.get();
            }
        }

        @Override
        public void signalAll() {
            plain.signalAll();
        }
    }
}
