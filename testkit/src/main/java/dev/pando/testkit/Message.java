package dev.pando.testkit;

/** A kind of request that a node sends, for {@link TestNode#loseNext}. */
public enum Message {
    /** A new entry for a log in ZooKeeper: a table's, or that of ON CLUSTER statements. */
    LOG_APPEND,

    /** A request to another replica for a part. */
    FETCH,

    /** Rows of a Distributed table for another node. */
    DELIVERY,

    /** Another node's share of a query on a Distributed table. */
    QUERY
}
