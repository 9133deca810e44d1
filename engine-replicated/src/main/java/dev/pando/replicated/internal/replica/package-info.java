/**
 * One replica of a ReplicatedMergeTree table: following the log, obtaining and checking parts, quorums, and joining
 * and leaving. A replica journals each entry before it acts on it, and deletes nothing while its history is in doubt.
 */
@NullMarked
package dev.pando.replicated.internal.replica;

import org.jspecify.annotations.NullMarked;
