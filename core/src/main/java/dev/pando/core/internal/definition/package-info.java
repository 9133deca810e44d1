/** What CREATE TABLE and ALTER say about a table, as immutable values whose expressions are canonical SQL. */
@NullMarked
package dev.pando.core.internal.definition;

import org.jspecify.annotations.NullMarked;
