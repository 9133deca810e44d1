/**
 * Backups as directories: where they may be, how they are written, and how they are checked before a restore. A
 * directory is a backup once it has a manifest, which is written last and names the checksum of everything else.
 */
@NullMarked
package dev.pando.internal.backup;

import org.jspecify.annotations.NullMarked;
