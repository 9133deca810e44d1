/** What every running statement has: its context, and the means to spread work over threads. */
@NullMarked
package dev.pando.core.internal.execution;

import org.jspecify.annotations.NullMarked;
