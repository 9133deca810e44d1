package dev.pando.distributed.internal.read;

import dev.pando.core.Address;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import java.util.Optional;

/** What came of asking a shard. */
sealed interface ShardAnswer {
    /** A replica's stream, and the first block if it has any. */
    record Rows(Address replica, BlockStream stream, Optional<Block> first) implements ShardAnswer {}

    /** No replica could be asked, which {@code skip_unavailable_shards} forgives. */
    record Unavailable(PandoException reason) implements ShardAnswer {}

    record Failed(PandoException reason) implements ShardAnswer {}
}
