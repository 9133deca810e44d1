package dev.pando.testkit.internal.seam.scheduler;

import dev.pando.core.internal.jdk.DaemonThreads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Lets one strand at a time run, on real threads that are reused. */
final class Baton {
    private final DaemonThreads threads = new DaemonThreads("simulation");
    private final Deque<Thread> idle = new ArrayDeque<>();
    private final Supplier<Strand> successor;
    private Strand holder;
    private volatile Thread running = Thread.currentThread();
    private volatile boolean closed;

    /** Starts in the hands of {@code first}. When a strand's work ends, {@code successor} says who goes on. */
    Baton(Strand first, Supplier<Strand> successor) {
        this.holder = first;
        this.successor = successor;
        first.thread = running;
    }

    Strand holder() {
        return holder;
    }

    void requireHeld() {
        if (running != Thread.currentThread()) {
            throw new IllegalStateException(
                    "%s is no thread of the simulation, which %s drives".formatted(Thread.currentThread(), running));
        }
    }

    /** Lets {@code next} run, and returns when the baton has come back. */
    void passTo(Strand next) {
        if (next != holder) {
            giveTo(next);
            awaitTurn();
        }
    }

    /** Ends the real threads, all of which are idle. */
    void close() {
        closed = true;
        idle.forEach(LockSupport::unpark);
        threads.awaitEnd();
    }

    private void giveTo(Strand next) {
        if (next.thread == null) {
            next.thread = idle.isEmpty() ? startThread() : idle.pop();
        }
        Thread thread = next.thread;
        holder = next;
        running = thread;
        LockSupport.unpark(thread);
    }

    private Thread startThread() {
        Thread thread = threads.newThread(() -> {
            for (awaitTurn(); !closed; awaitTurn()) {
                holder.work.run();
                // An interrupt is meant for the work, not for whatever this thread carries next.
                Thread.interrupted();
                idle.push(Thread.currentThread());
                giveTo(successor.get());
            }
        });
        thread.start();
        return thread;
    }

    private void awaitTurn() {
        boolean interrupted = false;
        while (running != Thread.currentThread() && !closed) {
            LockSupport.park(this);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
