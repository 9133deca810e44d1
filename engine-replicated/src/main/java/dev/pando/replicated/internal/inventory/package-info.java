/**
 * What one replica has on disk, beside what the log names. A replica keeps no queue: its work is the difference between
 * the two. It serves a source or its successor, never both, and shows a change only once all of its parts are here.
 */
@NullMarked
package dev.pando.replicated.internal.inventory;

import org.jspecify.annotations.NullMarked;
