/**
 * ClickHouse's own format of a part: written as a wide one, and read, when ClickHouse wrote it, wide or compact.
 *
 * <p>A column is a tree of <em>streams</em>, such as the lengths, the NULL marks and the values of an array. A wide part has a
 * file of compressed frames for each stream, and a compact one has them all in one file, a granule at a time.
 */
@NullMarked
package dev.pando.internal.clickhouse;

import org.jspecify.annotations.NullMarked;
