/**
 * Pando's own workload, written against the public {@code simulation} package as any other would be.
 *
 * <p>Each class declares a few operations, faults or checks, and tells the model what they did. A seed turns on only
 * some of them, since one feature that is always there can hide the bugs of another.
 */
@NullMarked
package dev.pando.testkit.internal.simulation.workload;

import org.jspecify.annotations.NullMarked;
