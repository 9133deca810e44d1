/**
 * Rows that a Distributed table has acknowledged and its shards do not have yet.
 *
 * <p>One file holds the rows of one or more inserts for every shard, and is synced before anything is sent. Each
 * destination takes its deliveries in order of their sequences, and the receiving table commits the highest one
 * together with the rows. So sending again is always safe, and progress is written down only now and then, to free
 * files and to tell a lost file from a delivered one. A queue in memory is two positions, however much waits.
 */
@NullMarked
package dev.pando.distributed.internal.outbox;

import org.jspecify.annotations.NullMarked;
