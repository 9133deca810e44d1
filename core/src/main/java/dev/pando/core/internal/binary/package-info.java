/**
 * The building blocks of every stored or sent structure: little-endian numbers, variable-length counts, types, columns,
 * and the envelope that gives a structure its format version and checksum. Readers and writers belong to one thread.
 */
@NullMarked
package dev.pando.core.internal.binary;

import org.jspecify.annotations.NullMarked;
