/** Which shard a key belongs to, for writes and for reads that skip shards. */
@NullMarked
package dev.pando.distributed.internal.sharding;

import org.jspecify.annotations.NullMarked;
