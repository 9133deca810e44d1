/** The compression of HTTP bodies: the standard content codings, and ClickHouse's own frames. A stream has one thread. */
@NullMarked
package dev.pando.internal.compression;

import org.jspecify.annotations.NullMarked;
