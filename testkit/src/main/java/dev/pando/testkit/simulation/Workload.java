package dev.pando.testkit.simulation;

/** What a simulation runs. */
@FunctionalInterface
public interface Workload {
    /**
     * Starts a cluster, creates its tables, and declares what may happen to it. This is called once for each run, and
     * runs may be concurrent, so a run's state belongs in what the call creates.
     */
    void declare(Scenario scenario);
}
