/**
 * The default layout. Each column has a file of encoded granules, and a file of marks: the length and the CRC32C of
 * each granule. The checksums are kept apart from the bytes that they cover, so a file from elsewhere cannot pass for
 * the right one. Marks are loaded when a column is first read, and are then shared by all threads.
 */
@NullMarked
package dev.pando.mergetree.internal.layout.columnar;

import org.jspecify.annotations.NullMarked;
