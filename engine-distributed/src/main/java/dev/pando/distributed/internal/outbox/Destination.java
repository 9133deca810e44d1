package dev.pando.distributed.internal.outbox;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.Shard;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import java.util.List;
import java.util.Optional;

/**
 * Where one queue of the outbox leads.
 *
 * @param shard its position in the layout, from 0
 * @param replica one replica of the shard or, with internal replication, none: any one will do
 */
public record Destination(Layout layout, int shard, Optional<Address> replica) {
    /** Returns the destinations that a shard's rows go to. */
    public static List<Destination> of(Cluster cluster, int position) {
        Layout layout = Layout.of(cluster);
        Shard shard = cluster.shards().get(position);
        return shard.internalReplication()
                ? List.of(new Destination(layout, position, Optional.empty()))
                : shard.replicas().stream()
                        .map(replica -> new Destination(layout, position, Optional.of(replica)))
                        .toList();
    }

    /** Returns the replicas that will do now. Rows reach only their own shard, wherever its former replicas are. */
    List<Address> replicasIn(Cluster cluster) {
        return layout.follow(shard, cluster).stream()
                .filter(member -> replica.map(member::equals).orElse(true))
                .toList();
    }

    /** Returns the name under which receivers keep the high-water mark of an outbox's deliveries. */
    Hash128 queue(Hash128 outboxId) {
        return Hash128.ofEncoded(out -> {
            outboxId.write(out);
            layout.write(out);
            out.writeVarLong(shard);
            out.writeBoolean(replica.isPresent());
        });
    }

    /** Returns what stands for the destination in the names of files. */
    String key() {
        return Hash128.ofEncoded(out -> writeAll(out, List.of(this))).toString();
    }

    static List<Destination> readAll(ByteReader in) {
        List<Layout> layouts = in.readList(() -> Layout.read(in));
        return in.readList(() -> new Destination(
                layouts.get(in.readVarInt()), in.readVarInt(), in.readOptional(() -> Address.parse(in.readString()))));
    }

    static void writeAll(ByteWriter out, List<Destination> destinations) {
        List<Layout> layouts =
                destinations.stream().map(Destination::layout).distinct().toList();
        out.writeList(layouts, layout -> layout.write(out));
        out.writeList(destinations, destination -> {
            out.writeVarLong(layouts.indexOf(destination.layout));
            out.writeVarLong(destination.shard);
            out.writeOptional(destination.replica, address -> out.writeString(address.toString()));
        });
    }

    @Override
    public String toString() {
        return "shard " + (shard + 1) + replica.map(address -> " at " + address).orElse("");
    }
}
