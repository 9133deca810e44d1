/**
 * Seeded models of the five seams, and the machine that joins them for one node.
 *
 * <p>A run is a function of its seed and of what the test's thread does. But for the disk, the models have no locks:
 * only the thread that holds the {@linkplain dev.pando.testkit.internal.seam.scheduler.Simulation simulation's} baton
 * may touch them.
 */
@NullMarked
package dev.pando.testkit.internal.seam;

import org.jspecify.annotations.NullMarked;
