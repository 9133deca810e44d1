/** The tables of the {@code system} database, whose rows are made from the node's state each time they are read. */
@NullMarked
package dev.pando.internal.system;

import org.jspecify.annotations.NullMarked;
