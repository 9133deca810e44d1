/**
 * Pruning: telling from a part's partition and primary index which granules cannot hold a row that a filter selects.
 *
 * <p>Pruning never changes an answer. Whatever is not understood, or may involve NULL, NaN or a function that wraps
 * around, counts as a possible match, and the filter still runs on every row that is read. Nothing here does I/O but
 * through {@link dev.pando.mergetree.internal.part.OpenPart}, and all of it may be shared between threads.
 */
@NullMarked
package dev.pando.mergetree.internal.index;

import org.jspecify.annotations.NullMarked;
