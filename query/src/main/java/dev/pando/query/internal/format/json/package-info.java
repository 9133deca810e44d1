/**
 * The JSON family. It has a scanner of its own, because strings here are bytes that need not be UTF-8 and go into
 * columns without being decoded, and because a run of text may end anywhere.
 */
@NullMarked
package dev.pando.query.internal.format.json;

import org.jspecify.annotations.NullMarked;
