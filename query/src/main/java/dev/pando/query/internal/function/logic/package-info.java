/** Comparisons, logic, conditionals, the handling of NULL, and the small functions that steer evaluation. */
@NullMarked
package dev.pando.query.internal.function.logic;

import org.jspecify.annotations.NullMarked;
