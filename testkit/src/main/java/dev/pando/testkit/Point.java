package dev.pando.testkit;

/** A place between two steps of an operation, where {@link TestNode#pauseAt} can stop it. */
public enum Point {
    /** An insert's parts are on disk, and are not committed. */
    INSERT_WRITTEN,

    /** An insert is committed, and its caller has no reply yet. */
    INSERT_COMMITTED,

    /** The result of a merge or a mutation is on disk, and is not committed. */
    MERGE_WRITTEN,

    /** A replica has fetched a part, or has rebuilt it, and has checked it. The part is not installed. */
    PART_FETCHED,

    /** A Distributed table is about to send a delivery from its outbox. */
    DELIVERY_READY,

    /** The receiver has acknowledged a delivery, which is still in the sender's outbox. */
    DELIVERY_ACKNOWLEDGED
}
