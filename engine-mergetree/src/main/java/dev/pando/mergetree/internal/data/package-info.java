/**
 * The rows of a table: sorting inserts into parts, reading parts under later definitions, merging and mutating them.
 * This package is told which parts to use and where to write; it neither names parts nor deletes committed ones.
 */
@NullMarked
package dev.pando.mergetree.internal.data;

import org.jspecify.annotations.NullMarked;
