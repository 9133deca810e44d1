/** What the readers of text share: a window over the bytes, their encoding, and the parsing of rows on many threads. */
@NullMarked
package dev.pando.query.internal.format.scan;

import org.jspecify.annotations.NullMarked;
