/**
 * Real threads that run one at a time, in an order that a seed picks, on a virtual clock.
 *
 * <p>The running thread holds a baton, which it may pass on at each seam call and must pass on when it waits. Passing
 * it is the only synchronization: whoever holds it sees, and may change, all state.
 */
@NullMarked
package dev.pando.testkit.internal.seam.scheduler;

import org.jspecify.annotations.NullMarked;
