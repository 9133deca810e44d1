/**
 * Turns the values of one column in one granule into bytes, and back, choosing an encoding from the values.
 *
 * <p>The bytes depend on the values alone: not on their form in memory, nor on what lies under a NULL. Decoders trust
 * their input, so callers verify a checksum first. An encoder or a decoder keeps scratch space, and belongs to one
 * thread. {@code docs/formats/part.md} describes the bytes.
 */
@NullMarked
package dev.pando.mergetree.internal.encoding;

import org.jspecify.annotations.NullMarked;
