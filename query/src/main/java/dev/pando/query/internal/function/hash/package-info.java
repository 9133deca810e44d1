/** Hash functions. They place rows on shards and in samples, so each matches ClickHouse's bit for bit. */
@NullMarked
package dev.pando.query.internal.function.hash;

import org.jspecify.annotations.NullMarked;
