package dev.pando.testkit;

/** Background work that {@link TestNode#hold} can stop. */
public enum Work {
    /** Getting parts from other replicas. */
    FETCHES("FETCHES"),

    /** Merges and mutations. */
    MERGES("MERGES"),

    /** Following the replication log, which {@link TestNode#stepLog} then does one entry at a time. */
    LOG("PULLING REPLICATION LOG"),

    /** Giving parts to other replicas. */
    PART_SENDS("REPLICATED SENDS"),

    /** Sending the outboxes of Distributed tables. */
    DELIVERIES("DISTRIBUTED SENDS");

    private final String sql;

    Work(String sql) {
        this.sql = sql;
    }

    String sql() {
        return sql;
    }
}
