package dev.pando.replicated.internal.replica;

/** The work of a replica that SYSTEM STOP and START switch, beside its merges. */
public enum ReplicaActivity {
    FETCHES,
    SENDS,
    /** All changes of the parts that it serves. */
    QUEUES,
    /** Reading the log. */
    PULLING
}
