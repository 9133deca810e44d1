/**
 * The one way that rows take into a table, whether they come from a format, a query, the Java API or another node: they
 * are converted, gathered into large blocks, completed with defaults, staged, and committed once all are staged.
 */
@NullMarked
package dev.pando.internal.insert;

import org.jspecify.annotations.NullMarked;
