/**
 * Rows that a Distributed table has acknowledged and its shards do not have yet.
 *
 * <p>One file holds a block's rows for every shard, and is synced before anything is sent. Each destination takes the
 * files in order of their sequence numbers, and the receiving table commits the highest number together with the rows.
 * So sending again is always safe, and progress need not be written down: a file goes when every destination has it.
 */
@NullMarked
package dev.pando.distributed.internal.outbox;

import org.jspecify.annotations.NullMarked;
