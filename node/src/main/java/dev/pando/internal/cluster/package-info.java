/**
 * ON CLUSTER: running one statement on every node of a cluster. With ZooKeeper the statement goes through a log, so a
 * node that was down runs it when it returns, in order. Without ZooKeeper each node is called directly.
 */
@NullMarked
package dev.pando.internal.cluster;

import org.jspecify.annotations.NullMarked;
