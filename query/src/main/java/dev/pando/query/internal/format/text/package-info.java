/**
 * The built-in text formats: Values, the CSV and TabSeparated families, and a table for terminals. They go from bytes
 * straight to columns and back, and allocate nothing for a row.
 */
@NullMarked
package dev.pando.query.internal.format.text;

import org.jspecify.annotations.NullMarked;
