/**
 * Whole parts on their way into and out of a table: DROP, DETACH, ATTACH, REPLACE, MOVE, and the parts of a backup.
 *
 * <p>Each command is one change in each table that it touches. Where files outside {@code parts} must follow that
 * change, an intent is written first and the change leaves a receipt in the state. After a crash the two together
 * say whether to finish or to undo, so a row is always in exactly one place. Commands on a table run one at a time.
 */
@NullMarked
package dev.pando.mergetree.internal.lifecycle;

import org.jspecify.annotations.NullMarked;
