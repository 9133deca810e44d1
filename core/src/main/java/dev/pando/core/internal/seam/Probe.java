package dev.pando.core.internal.seam;

import java.util.List;

/** How a test follows a node's work, and stops it between two steps. In production it does nothing. */
public interface Probe {
    Probe NONE = new Probe() {};

    /** Passes a named point. A test may keep the caller waiting here, or end the node, which fails the call. */
    default void reach(Point point) {}

    /** Tells of a pool that lasts as long as the node. */
    default void onPool(Pool pool) {}

    /** Tells that a pool has one job fewer to run. It calls no seam, so the caller may hold a lock. */
    default void onProgress() {}

    /** The places between two steps where it matters what a fault does. */
    enum Point {
        INSERT_WRITTEN,
        INSERT_COMMITTED,
        MERGE_WRITTEN,
        PART_FETCHED,
        DELIVERY_READY,
        DELIVERY_ACKNOWLEDGED
    }

    /** Background jobs, as a test sees them. */
    interface Pool {
        /** Returns the names of the jobs that are running, or are ready to. */
        List<String> busyJobs();

        /** Describes each job that has failed, and waits to be tried again. */
        List<String> failedJobs();

        /** Ends the pauses of the failed jobs. */
        void retryNow();
    }
}
