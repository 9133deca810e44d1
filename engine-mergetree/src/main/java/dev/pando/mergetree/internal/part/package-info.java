/**
 * The directory of one part, whatever its layout: its metadata, its primary index, and the files of its columns.
 *
 * <p>The part's checksum is a hash of the metadata, which holds a hash of every other file, so it covers every byte.
 * Short files are kept inside the metadata's own file, so a small part costs one file and one sync. No file stays open
 * between calls. Any thread may read a part; a writer belongs to one thread, which lends its columns to workers.
 */
@NullMarked
package dev.pando.mergetree.internal.part;

import org.jspecify.annotations.NullMarked;
