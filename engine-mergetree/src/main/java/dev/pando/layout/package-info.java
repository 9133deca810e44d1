/**
 * The plug-in points of storage: a {@link dev.pando.layout.PartLayout} owns the bytes of a part's columns, and a {@link
 * dev.pando.layout.Codec} is one step of a column's {@code CODEC} clause.
 *
 * <p>Pando does the rest: it sorts and indexes rows, merges, mutates, syncs, checks and replicates. In return, the same values
 * must always give the same bytes, since replicas compare them.
 *
 * <p>A layout or a codec reports a failure by any unchecked exception, best a {@link dev.pando.core.PandoException}. That fails the
 * statement or the merge, and leaves the table as it was.
 */
@NullMarked
package dev.pando.layout;

import org.jspecify.annotations.NullMarked;
