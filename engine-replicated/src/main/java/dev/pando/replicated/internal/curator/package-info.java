/**
 * The production binding of the keeper seam, on Curator.
 *
 * <p>Curator keeps a session alive and replaces a lost one. Requests go straight to its ZooKeeper handle, because
 * Curator would send them again after a lost connection, and a transaction that had committed would come back refused.
 * Any thread may call; watchers and listeners run on the client's own threads.
 */
@NullMarked
package dev.pando.replicated.internal.curator;

import org.jspecify.annotations.NullMarked;
