/**
 * ClickHouse's binary formats: the RowBinary family, a row at a time, and Native, a column at a time. Numbers are
 * little-endian, and lengths are unsigned LEB128. Readers trust no length: memory grows only as bytes arrive.
 */
@NullMarked
package dev.pando.query.internal.format.binary;

import org.jspecify.annotations.NullMarked;
