/**
 * The aggregate functions and their combinators. A function is a line in {@code Declarations} and a {@code GroupStates}
 * that keeps the state of every group in primitive arrays; combinators and the handling of NULL wrap those, so a
 * function knows of neither.
 */
@NullMarked
package dev.pando.query.internal.aggregate;

import org.jspecify.annotations.NullMarked;
