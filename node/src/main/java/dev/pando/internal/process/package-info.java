/**
 * The statements that a node is running, their limits, and the memory of those that have ended.
 *
 * <p>Any thread may look at a process or cancel it.
 */
@NullMarked
package dev.pando.internal.process;

import org.jspecify.annotations.NullMarked;
