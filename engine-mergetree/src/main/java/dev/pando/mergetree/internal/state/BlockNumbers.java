package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.pcollections.TreePMap;

/**
 * The next block numbers, counted as ClickHouse counts them so that parts get the names that its users expect: across
 * the table from 1 in MergeTree, and in each partition from 0 in ReplicatedMergeTree.
 */
public record BlockNumbers(boolean byPartition, TreePMap<String, Long> counters) {
    private static final String WHOLE_TABLE = "";

    long next(String partitionId) {
        return byPartition ? counters.getOrDefault(partitionId, 0L) : nextOfTable();
    }

    long nextOfTable() {
        return counters.getOrDefault(WHOLE_TABLE, 1L);
    }

    /** Uses up the next number of each of these partitions; counted across the table, they share one. */
    BlockNumbers advance(Collection<String> partitionIds) {
        TreePMap<String, Long> advanced = counters;
        for (String counter : byPartition ? partitionIds : List.of(WHOLE_TABLE)) {
            advanced = advanced.plus(counter, next(counter) + 1);
        }
        return new BlockNumbers(byPartition, advanced);
    }

    /** Returns the numbers after those of a part, or nothing unless all of those are unused. */
    public Optional<BlockNumbers> skipping(PartName part) {
        return part.minBlock() < next(part.partitionId())
                ? Optional.empty()
                : Optional.of(new BlockNumbers(
                        byPartition,
                        counters.plus(byPartition ? part.partitionId() : WHOLE_TABLE, part.maxBlock() + 1)));
    }

    public static BlockNumbers read(ByteReader in) {
        return new BlockNumbers(in.readBoolean(), TreePMap.from(in.readMap(in::readString, in::readVarLong)));
    }

    public void write(ByteWriter out) {
        out.writeBoolean(byPartition);
        out.writeMap(counters, out::writeString, out::writeVarLong);
    }
}
