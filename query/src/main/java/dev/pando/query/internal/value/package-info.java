/**
 * The text form of values, on bytes. Casts and data formats share it, so a value reads the same everywhere.
 *
 * <p>A value has a <em>plain</em> form ({@code it's}) and a <em>literal</em> form ({@code 'it\'s'}); the elements of
 * arrays, tuples and maps are always literals. Everything here is immutable and may be shared between threads.
 */
@NullMarked
package dev.pando.query.internal.value;

import org.jspecify.annotations.NullMarked;
