/**
 * Runs expressions over blocks. An expression is bound once into a graph of nodes, in which equal subexpressions are
 * one node; a frame then holds the nodes' columns for one block.
 *
 * <p>A kernel that can fail never sees a row that does not count: a NULL, an unused dictionary entry, or a row for
 * which its branch is not taken. Graphs are immutable and shared between threads; each evaluation has its own frame.
 */
@NullMarked
package dev.pando.query.internal.function.evaluation;

import org.jspecify.annotations.NullMarked;
