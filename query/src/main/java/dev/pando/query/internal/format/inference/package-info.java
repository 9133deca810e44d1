/**
 * Tells the types of columns from a sample of their text, as ClickHouse does. It departs from ClickHouse where that
 * would lose digits, and takes values that agree on no type for strings.
 */
@NullMarked
package dev.pando.query.internal.format.inference;

import org.jspecify.annotations.NullMarked;
