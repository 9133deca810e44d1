/**
 * Values, and the CSV and TabSeparated families. Rows go from bytes straight to columns and back, with nothing
 * allocated for a row.
 */
@NullMarked
package dev.pando.query.internal.format.text;

import org.jspecify.annotations.NullMarked;
