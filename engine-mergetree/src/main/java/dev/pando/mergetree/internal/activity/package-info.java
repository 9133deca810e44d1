/** What one node is doing to a table's parts, and has lately done. It is kept in memory, only to be shown to users. */
@NullMarked
package dev.pando.mergetree.internal.activity;

import org.jspecify.annotations.NullMarked;
