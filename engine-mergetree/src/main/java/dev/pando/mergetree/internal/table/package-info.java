/**
 * The MergeTree table as statements see it. Every write does its work first and then appends one change to the table's
 * log, so the same class serves ReplicatedMergeTree over another log. Any thread may use a table.
 */
@NullMarked
package dev.pando.mergetree.internal.table;

import org.jspecify.annotations.NullMarked;
