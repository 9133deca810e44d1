/**
 * ClickHouse's data types, as immutable values that compare by content. {@link dev.pando.core.type.Types} has them all
 * in one place. A type that cannot exist, such as {@code Nullable(Array(UInt8))}, is refused with a {@link
 * dev.pando.core.PandoException} when it is made.
 */
@NullMarked
package dev.pando.core.type;

import org.jspecify.annotations.NullMarked;
