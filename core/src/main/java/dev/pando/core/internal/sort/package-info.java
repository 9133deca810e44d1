/** Sorting rows by several columns, for parts and for ORDER BY. */
@NullMarked
package dev.pando.core.internal.sort;

import org.jspecify.annotations.NullMarked;
