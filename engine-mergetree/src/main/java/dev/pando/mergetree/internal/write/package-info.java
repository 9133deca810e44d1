/**
 * Making parts: from the block of an insert, by merging parts, and by mutating one.
 *
 * <p>The same rows, or the same recipe, give the same bytes with any number of threads: workers only compute what the
 * calling thread has laid out in order. Merges and mutations hold a bounded window of rows, whatever the size of the
 * parts. Each object here serves one call, on one thread.
 */
@NullMarked
package dev.pando.mergetree.internal.write;

import org.jspecify.annotations.NullMarked;
