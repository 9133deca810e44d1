/**
 * A real, single ZooKeeper server inside this process, so that replication needs nothing else installed.
 *
 * <p>It listens on loopback only, and syncs its log before it acknowledges a write. Its threads are daemons.
 */
@NullMarked
package dev.pando.internal.zookeeper;

import org.jspecify.annotations.NullMarked;
