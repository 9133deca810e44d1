/**
 * What a test cluster is made of in every mode: its members, the faults that wrap their seams, and the wait for them
 * to settle. A {@link dev.pando.testkit.internal.cluster.World} supplies the rest.
 *
 * <p>No JDK lock is held across a call to a seam, since a simulated thread may lose the baton there.
 */
@NullMarked
package dev.pando.testkit.internal.cluster;

import org.jspecify.annotations.NullMarked;
