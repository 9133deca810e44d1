/**
 * Conversions between types. Each is a binding of one argument, chosen once for its pair of types, so casts of nested
 * types are built from the casts of their elements. Everything here is immutable.
 */
@NullMarked
package dev.pando.query.internal.function.cast;

import org.jspecify.annotations.NullMarked;
