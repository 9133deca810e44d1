package dev.pando.distributed.internal.outbox;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The replicas of each shard when rows were routed. Shards have no names, so this is what finds a shard again after
 * the configuration has changed.
 */
public record Layout(List<List<Address>> shards) {
    public static Layout of(Cluster cluster) {
        return new Layout(cluster.shards().stream()
                .map(shard -> shard.replicas().stream().sorted().toList())
                .toList());
    }

    /** Returns the replicas that one of these shards has now: none if it is gone, or cannot be told from another. */
    List<Address> follow(int shard, Cluster cluster) {
        Layout now = of(cluster);
        if (equals(now)) {
            return shards.get(shard);
        }
        List<Integer> heirs = IntStream.range(0, now.shards.size())
                .filter(position -> originOf(position, now) == shard)
                .boxed()
                .toList();
        if (heirs.contains(shard) && now.shards.size() == shards.size()) {
            return now.shards.get(shard);
        }
        return heirs.size() == 1 ? now.shards.get(heirs.get(0)) : List.of();
    }

    /** Returns the shard that a present one has most addresses from, or -1. Where that says nothing, its place may. */
    private int originOf(int position, Layout now) {
        List<Long> shared = shards.stream()
                .map(old ->
                        old.stream().filter(now.shards.get(position)::contains).count())
                .toList();
        long most = Collections.max(shared);
        if (now.shards.size() == shards.size() && shared.get(position) == most) {
            return position;
        }
        return most > 0 && Collections.frequency(shared, most) == 1 ? shared.indexOf(most) : -1;
    }

    static Layout read(ByteReader in) {
        return new Layout(in.readList(() -> in.readList(() -> Address.parse(in.readString()))));
    }

    void write(ByteWriter out) {
        out.writeList(shards, replicas -> out.writeList(replicas, replica -> out.writeString(replica.toString())));
    }
}
