/** Operations on columns that several modules need and that applications do not. */
@NullMarked
package dev.pando.core.internal.column;

import org.jspecify.annotations.NullMarked;
