package dev.pando.internal.configuration;

/**
 * The share of the JVM that a node may take.
 *
 * @param memoryBytes for all queries and Memory tables together
 * @param threads for one query, or for one kind of background work
 */
public record Allowance(long memoryBytes, int threads) {
    /** Leaves most of the heap to the application, inserts and merges, and to the error in what queries count. */
    static Allowance ofThisJvm() {
        return new Allowance(
                Runtime.getRuntime().maxMemory() / 5 * 2, Runtime.getRuntime().availableProcessors());
    }
}
