/**
 * A table's state as an immutable value, and the changes that move it.
 *
 * <p>{@link dev.pando.mergetree.internal.state.TableState#apply} is a pure function, so replicas that apply the same
 * changes in the same order agree on every name and number. It costs time in proportion to what a change touches, not
 * to the table. Active parts never overlap in block numbers. Nothing here does I/O.
 */
@NullMarked
package dev.pando.mergetree.internal.state;

import org.jspecify.annotations.NullMarked;
