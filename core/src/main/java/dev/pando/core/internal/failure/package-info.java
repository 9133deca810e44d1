/** Errors that all modules make in the same way: from whatever was thrown, and for what Pando lacks. */
@NullMarked
package dev.pando.core.internal.failure;

import org.jspecify.annotations.NullMarked;
