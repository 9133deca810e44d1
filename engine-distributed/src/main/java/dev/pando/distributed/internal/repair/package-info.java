/**
 * Compares the replicas of a shard, and repairs them from one of their number.
 *
 * <p>Replicas that are sent the same deliveries take them at different times. So each is held, let through to the
 * highest mark that any of them has for each queue, and pinned there; deliveries go on while the snapshots are read.
 * Snapshots with equal marks must have equal rows. A repair swaps the rows of a snapshot and leaves what came after it,
 * and raises a mark in the same change if the source was ahead. It never copies from a source that is behind.
 */
@NullMarked
package dev.pando.distributed.internal.repair;

import org.jspecify.annotations.NullMarked;
