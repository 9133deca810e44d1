package dev.pando.distributed.internal.sharding;

import dev.pando.core.Cluster;
import dev.pando.core.Shard;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.IntegerType;
import java.util.Arrays;
import java.util.List;

/**
 * Routes rows as ClickHouse does. Each shard has as many slots as its weight, in the cluster's order, and a row goes to
 * the slot numbered by its key, read as unsigned, modulo their total.
 */
public final class ShardSelector {
    /** For each shard, the first slot after its own. */
    private final long[] slotEnds;

    public ShardSelector(Cluster cluster) {
        slotEnds = cluster.shards().stream().mapToLong(Shard::weight).toArray();
        for (int shard = 1; shard < slotEnds.length; shard++) {
            slotEnds[shard] += slotEnds[shard - 1];
        }
    }

    /** Returns each shard's rows, in order, for a column of integer keys. */
    public List<int[]> split(Column keys) {
        int bits = ((IntegerType) keys.type()).bits();
        // A narrow key is widened to 32 bits with its sign, unless it is a constant.
        IntegerType unsigned =
                IntegerType.of(keys instanceof ConstantColumn ? bits : Math.max(Integer.SIZE, bits), false);
        long[] values = ((LongColumn) keys.flat()).values();
        int[] shards = new int[keys.size()];
        int[] counts = new int[slotEnds.length];
        for (int row = 0; row < shards.length; row++) {
            long slot = Long.remainderUnsigned(unsigned.wrap(values[row]), slotEnds[slotEnds.length - 1]);
            while (slot >= slotEnds[shards[row]]) {
                shards[row]++;
            }
            counts[shards[row]]++;
        }
        List<int[]> rows = Arrays.stream(counts).mapToObj(int[]::new).toList();
        Arrays.fill(counts, 0);
        for (int row = 0; row < shards.length; row++) {
            rows.get(shards[row])[counts[shards[row]]++] = row;
        }
        return rows;
    }
}
