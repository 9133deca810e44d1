package dev.pando.testkit;

/**
 * Work that runs beside the test; see {@link TestCluster#startClient}.
 *
 * @param <T> its result
 */
public interface Client<T> {
    /** Waits for the work to end, and returns its result or throws what it threw. */
    T join();
}
