package dev.pando.testkit.internal.cluster;

import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Where a cluster runs: in a simulation, or on real threads, files and sockets. */
public interface World extends AutoCloseable {
    /** Adds a machine, on which nothing runs yet. */
    Machine newMachine(String name);

    /** Returns the threads of the test's own clients. */
    Scheduler scheduler();

    /** Returns the time of the test itself, which has no skew. */
    Clock clock();

    /** Returns how long a wait may take before it counts as stuck. */
    Duration patience();

    /** Waits for a condition that calls no seam, and is tested after each {@link #signal}. False at the deadline. */
    boolean awaitUntil(BooleanSupplier condition, Deadline deadline);

    /** Has the waiters test their conditions again. It calls no seam. */
    void signal();

    /** Runs independent steps, at once if that saves time, and then throws the first failure. */
    void runAll(List<Runnable> steps);

    void advanceTime(Duration duration);

    Optional<String> zooKeeperConnectString();

    void stopZooKeeper();

    void startZooKeeper();

    void emptyZooKeeper();

    /** Undoes every {@link Machine#cutFromZooKeeper}. */
    void heal();

    /** Returns the objects that Pando's own tests may ask for by class. */
    List<Object> internals();

    /** Ends what still runs on the machines, and frees everything. */
    @Override
    void close();
}
