/**
 * Background work: jobs that run a step whenever they are triggered, on a bounded pool of workers.
 *
 * <p>A job never runs concurrently with itself, and no trigger is lost. One monitor for each pool guards all scheduling
 * state, and is never held while a step runs. The package uses only the seams, so a simulator can run it.
 */
@NullMarked
package dev.pando.core.internal.background;

import org.jspecify.annotations.NullMarked;
