/**
 * Numbering distinct keys, and aggregating rows by them. Keys get dense numbers, so that aggregate states can live in
 * primitive arrays. Everything here belongs to one thread while it changes.
 */
@NullMarked
package dev.pando.query.internal.group;

import org.jspecify.annotations.NullMarked;
