/**
 * The parts that one node holds of a table, and how long their files live.
 *
 * <p>A part is written and synced before a change names it, and start-up deletes what was never named. Readers hold a
 * snapshot, and a part's files go when it has been released and the last snapshot that could name it has closed.
 */
@NullMarked
package dev.pando.mergetree.internal.store;

import org.jspecify.annotations.NullMarked;
