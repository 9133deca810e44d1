/**
 * What a table may hold, given all that clients have asked of it and been told.
 *
 * <p>The model never guesses an order. It knows when each call began and ended, and a call whose outcome is unknown may
 * take effect at any later time. A read is wrong only if no order explains it. One thread at a time may use it.
 */
@NullMarked
package dev.pando.testkit.internal.simulation.model;

import org.jspecify.annotations.NullMarked;
