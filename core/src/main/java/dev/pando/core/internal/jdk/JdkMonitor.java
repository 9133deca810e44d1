package dev.pando.core.internal.jdk;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Monitor;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

final class JdkMonitor implements Monitor {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();

    @Override
    public void lock() {
        lock.lock();
    }

    @Override
    public void unlock() {
        lock.unlock();
    }

    @Override
    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    public void await(Duration timeout) {
        try {
            changed.awaitNanos(TimeUnit.NANOSECONDS.convert(timeout));
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new PandoException(ErrorCode.QUERY_WAS_CANCELLED, "Interrupted while waiting", interrupt);
        }
    }

    @Override
    public void signalAll() {
        changed.signalAll();
    }

    @Override
    public void signalOne() {
        changed.signal();
    }
}
