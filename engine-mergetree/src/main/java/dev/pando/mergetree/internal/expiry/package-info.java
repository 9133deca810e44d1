/**
 * TTLs: deleting and rolling up expired rows, and resetting expired values, as a merge streams past. The time comes
 * from the merge's recipe and never from a clock, so every replica expires the same rows.
 */
@NullMarked
package dev.pando.mergetree.internal.expiry;

import org.jspecify.annotations.NullMarked;
