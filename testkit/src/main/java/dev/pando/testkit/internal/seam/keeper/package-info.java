/**
 * A model of ZooKeeper: one server, and a client with a session for each process.
 *
 * <p>It promises no more than ZooKeeper does. Transactions are linearizable. A read may be stale, but a client never
 * reads a state older than one that it has seen, written or been told of by a watch.
 */
@NullMarked
package dev.pando.testkit.internal.seam.keeper;

import org.jspecify.annotations.NullMarked;
