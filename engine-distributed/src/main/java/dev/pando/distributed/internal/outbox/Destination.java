package dev.pando.distributed.internal.outbox;

import dev.pando.core.Address;
import dev.pando.core.Shard;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.List;
import java.util.Optional;

/**
 * Where one queue of the outbox leads.
 *
 * @param shard its position in the cluster, from 0
 * @param replica one replica of the shard or, with internal replication, none: any one will do
 */
public record Destination(int shard, Optional<Address> replica) {
    /** Returns the destinations that a shard's rows go to. */
    public static List<Destination> of(int position, Shard shard) {
        return shard.internalReplication()
                ? List.of(new Destination(position, Optional.empty()))
                : shard.replicas().stream()
                        .map(replica -> new Destination(position, Optional.of(replica)))
                        .toList();
    }

    static Destination read(ByteReader in) {
        return new Destination(in.readVarInt(), in.readOptional(() -> Address.parse(in.readString())));
    }

    void write(ByteWriter out) {
        out.writeVarLong(shard);
        out.writeOptional(replica, address -> out.writeString(address.toString()));
    }

    @Override
    public String toString() {
        return "shard " + (shard + 1) + replica.map(address -> " at " + address).orElse("");
    }
}
