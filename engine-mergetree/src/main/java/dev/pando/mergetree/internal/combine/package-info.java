/**
 * Streams of sorted rows: merging several into one, and combining the rows of equal key as the table's engine does.
 * Inserts, merges and FINAL all go through the same combiners, so they cannot disagree.
 *
 * <p>A stream holds a block of each source at a time, and belongs to one thread.
 */
@NullMarked
package dev.pando.mergetree.internal.combine;

import org.jspecify.annotations.NullMarked;
