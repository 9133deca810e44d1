package dev.pando.testkit.internal.simulation.workload;

/** How the rows are kept. */
enum Scheme {
    /** MergeTree on one node. */
    PLAIN(false, false),
    /** ReplicatedMergeTree on one shard. */
    REPLICATED(true, false),
    /** Distributed over MergeTree, written to every replica. */
    LOGICAL(false, true),
    /** Distributed over ReplicatedMergeTree, written to one replica. */
    PHYSICAL(true, true);

    final boolean isReplicated;
    final boolean isDistributed;

    Scheme(boolean isReplicated, boolean isDistributed) {
        this.isReplicated = isReplicated;
        this.isDistributed = isDistributed;
    }
}
