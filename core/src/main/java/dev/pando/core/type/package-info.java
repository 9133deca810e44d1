/**
 * ClickHouse's data types, as immutable values that compare by content. {@link dev.pando.core.type.Types} has them all
 * in one place.
 */
@NullMarked
package dev.pando.core.type;

import org.jspecify.annotations.NullMarked;
