/**
 * The log that orders a table's changes: the interface that MergeTree and ReplicatedMergeTree both fill, and MergeTree's
 * own, a journal on the local disk.
 */
@NullMarked
package dev.pando.mergetree.internal.log;

import org.jspecify.annotations.NullMarked;
