/**
 * Columns of primitive arrays, and blocks of columns: the form in which rows travel.
 *
 * <p>A column is immutable and may be shared between threads. It takes over the arrays that it is built from, and hands
 * them out uncopied so that loops run on them directly; nobody may write to them afterwards. An array may be longer
 * than its column. Builders belong to one thread.
 *
 * <p>Arrays that do not fit together, and rows out of range, are mistakes of the program and give the JDK's unchecked
 * exceptions. A Java value that its column cannot hold gives a {@link dev.pando.core.PandoException}.
 */
@NullMarked
package dev.pando.core.column;

import org.jspecify.annotations.NullMarked;
