/**
 * The production bindings of the clock, the scheduler and the disk.
 *
 * <p>These classes may use the JDK's threads, locks and files, so that no engine has to. They share no state between
 * instances, and any thread may call them.
 */
@NullMarked
package dev.pando.core.internal.jdk;

import org.jspecify.annotations.NullMarked;
