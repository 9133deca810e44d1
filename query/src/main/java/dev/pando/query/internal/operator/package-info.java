/**
 * Execution: plans as operators that pull blocks.
 *
 * <p>An operator hands out readers, which share its rows among themselves as they ask. Filters, projections and join
 * probes run inside each reader. An operator that needs all of its input drains one reader on each thread into state of
 * that thread's own, and merges the states. Threads therefore live only within one call to the result's {@code next}:
 * between calls nothing runs, and closing the result has none to stop.
 */
@NullMarked
package dev.pando.query.internal.operator;

import org.jspecify.annotations.NullMarked;
