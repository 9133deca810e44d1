/**
 * Logical plans: typed, immutable trees that say what a query computes, and the passes that make them cheaper.
 *
 * <p>A node finds the columns of its inputs by name. No two different columns of one statement share a name, so a
 * condition means the same wherever it is moved. These names are never shown to the user.
 */
@NullMarked
package dev.pando.query.internal.plan;

import org.jspecify.annotations.NullMarked;
