/**
 * A network between simulated processes, which delays, loses and cuts their calls.
 *
 * <p>Each request is handled on a new thread of the callee. A reply has no flow control: a handler never waits for its
 * caller to read.
 */
@NullMarked
package dev.pando.testkit.internal.seam.network;

import org.jspecify.annotations.NullMarked;
