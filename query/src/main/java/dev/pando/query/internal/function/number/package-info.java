/**
 * Arithmetic, bits, rounding and mathematics. As in ClickHouse, integer results widen by one step up to 64 bits and
 * wrap around there, while decimal results are exact or fail.
 */
@NullMarked
package dev.pando.query.internal.function.number;

import org.jspecify.annotations.NullMarked;
