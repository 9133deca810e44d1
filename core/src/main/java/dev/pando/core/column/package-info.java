/**
 * Columns of primitive arrays, and blocks of columns: the form in which rows travel.
 *
 * <p>A column is immutable and may be shared between threads. It takes over the arrays that it is built from, and hands
 * them out uncopied so that loops run on them directly; nobody may write to them afterwards. An array may be longer
 * than its column. Builders belong to one thread.
 */
@NullMarked
package dev.pando.core.column;

import org.jspecify.annotations.NullMarked;
