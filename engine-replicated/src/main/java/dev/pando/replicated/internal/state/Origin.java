package dev.pando.replicated.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.BlockNumbers;
import dev.pando.mergetree.internal.state.PartName;
import java.util.List;
import java.util.Optional;

/**
 * Where a restored log took over from the one that ZooKeeper lost.
 *
 * @param ancestors the incarnations that it continues, oldest first
 * @param index the last entry of those that it has
 * @param blocks the block numbers that they had not used yet
 */
public record Origin(List<Hash128> ancestors, long index, BlockNumbers blocks) {
    /** Returns this with a part's blocks counted as used, or nothing if one of them already is. */
    Optional<Origin> reclaiming(PartName part) {
        return blocks.skipping(part).map(rest -> new Origin(ancestors, index, rest));
    }

    static Origin read(ByteReader in) {
        return new Origin(in.readList(() -> Hash128.read(in)), in.readVarLong(), BlockNumbers.read(in));
    }

    void write(ByteWriter out) {
        out.writeList(ancestors, id -> id.write(out));
        out.writeVarLong(index);
        blocks.write(out);
    }
}
