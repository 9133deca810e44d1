/**
 * Codecs: the reversible steps from bytes to bytes that a column's {@code CODEC} clause chains.
 *
 * <p>The same input gives the same output. Decoders trust their input, so callers verify a checksum first. All that is
 * here is immutable, and may be shared between threads. {@code docs/formats/part.md} describes the bytes.
 */
@NullMarked
package dev.pando.mergetree.internal.codec;

import org.jspecify.annotations.NullMarked;
