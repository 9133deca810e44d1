/**
 * The syntax tree of Pando's SQL, and its canonical text.
 *
 * <p>The tree says what was written, not what it means: no name is resolved and no type is checked. Other spellings of
 * one thing are folded away by the parser, so every operator is a function call. Printing a parsed tree with {@code
 * SqlPrinter} and parsing the text gives an equal tree, which is why definitions can be stored and sent as SQL.
 *
 * <p>Nodes are immutable and compare by value; any thread may use them. An absent clause is null, or an empty list.
 */
@NullMarked
package dev.pando.query.internal.syntax;

import org.jspecify.annotations.NullMarked;
