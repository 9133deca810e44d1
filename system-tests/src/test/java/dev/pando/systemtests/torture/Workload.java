package dev.pando.systemtests.torture;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** The tables of a run, what clients do to them, and what must hold. A broken promise is an {@link AssertionError}. */
interface Workload {
    /** A client, whose step is taken again and again on a thread of its own. */
    record Client(Duration pause, Consumer<RandomGenerator> step) {}

    /** Creates the tables, and returns the clients. */
    List<Client> start();

    /** Returns a number that rises only while every kind of client is served. */
    long progress();

    /** Judges the end, when the faults are healed and the clients have stopped. */
    void verify();
}
