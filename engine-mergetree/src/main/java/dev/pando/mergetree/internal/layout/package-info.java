/**
 * Layouts: how the columns of a part become the bytes of its files.
 *
 * <p>A layout sees columns, granules and named files, and nothing of keys, schemas or syncing, so sorting, pruning,
 * merges and mutations work for every layout. The same values give the same bytes, and a layout verifies all that it
 * reads. A layout is shared by all threads; each of its writers and readers belongs to one.
 */
@NullMarked
package dev.pando.mergetree.internal.layout;

import org.jspecify.annotations.NullMarked;
