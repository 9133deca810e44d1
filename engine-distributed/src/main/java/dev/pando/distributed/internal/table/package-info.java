/**
 * The Distributed table: it holds no rows of its own, but splits writes among a cluster's shards and gathers reads from
 * them. Any thread may use a table.
 */
@NullMarked
package dev.pando.distributed.internal.table;

import org.jspecify.annotations.NullMarked;
