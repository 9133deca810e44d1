/**
 * How SQL compares values: exactly, across types, and with NaN unordered. This differs from the order of a sorting
 * key, which {@link dev.pando.core.column.Column#compare} gives. Everything here is immutable.
 */
@NullMarked
package dev.pando.query.internal.function.order;

import org.jspecify.annotations.NullMarked;
