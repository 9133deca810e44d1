/**
 * Table definitions as the data path needs them: checked, with their keys compiled, and related to one another so that
 * a part is read under any later definition.
 *
 * <p>Stored expressions are computed in the definition's time zone and never at the current time, so every replica gets
 * the same values. Nothing here does I/O, and any thread may use all of it.
 */
@NullMarked
package dev.pando.mergetree.internal.schema;

import org.jspecify.annotations.NullMarked;
