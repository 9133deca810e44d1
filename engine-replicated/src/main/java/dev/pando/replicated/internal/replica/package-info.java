/**
 * One replica of a ReplicatedMergeTree table.
 *
 * <p>A replica journals each log entry before it acts on it. It keeps no queue: its work is the difference between the
 * parts that the shared state names and those on its disk. It serves a source or its successor, never both, and shows an
 * insert only once all of its parts are here.
 */
@NullMarked
package dev.pando.replicated.internal.replica;

import org.jspecify.annotations.NullMarked;
