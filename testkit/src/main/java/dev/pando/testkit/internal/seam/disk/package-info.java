/**
 * A disk in memory that knows what a power cut may take away.
 *
 * <p>{@link dev.pando.testkit.internal.seam.disk.SimulatedDisk} is the machine's side, which a test holds; a node gets
 * a mount of it. One lock guards the whole disk, so it serves real threads as well as simulated ones.
 */
@NullMarked
package dev.pando.testkit.internal.seam.disk;

import org.jspecify.annotations.NullMarked;
