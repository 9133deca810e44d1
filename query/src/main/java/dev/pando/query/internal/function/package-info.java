/**
 * Scalar functions, casts and their evaluation. {@link dev.pando.query.internal.function.Functions} is the only entry
 * point; it knows nothing of SQL's syntax, and is immutable.
 *
 * <p>To add a function, declare it in its family's class. The rules for NULL, LowCardinality, constants and
 * dictionaries are applied around every kernel, so a declaration deals with plain values only.
 */
@NullMarked
package dev.pando.query.internal.function;

import org.jspecify.annotations.NullMarked;
