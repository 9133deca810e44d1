/**
 * A node's databases and tables. Each table has a directory named by a random id, so no user's name is ever a file name
 * and renaming moves nothing. One file maps names to ids, and replacing it is what commits a CREATE, DROP or RENAME.
 */
@NullMarked
package dev.pando.internal.catalog;

import org.jspecify.annotations.NullMarked;
