/**
 * Typed expressions and aggregate functions, as engines see them. The query module implements the interfaces and the
 * node hands them to the engines, which therefore know no SQL beyond the canonical text that they store.
 */
@NullMarked
package dev.pando.core.internal.expression;

import org.jspecify.annotations.NullMarked;
