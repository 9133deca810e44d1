package dev.pando.distributed.internal.wire;

import dev.pando.core.Address;
import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import java.util.List;
import java.util.Optional;

/**
 * Deliveries of one queue that travel in one request, in order.
 *
 * @param queue the same for every replica of a shard, so that their high-water marks can be compared
 * @param addressee present if each replica is sent its own copy
 */
public record Batch(InsertHeader header, Hash128 queue, Optional<Address> addressee, List<Parcel> parcels) {
    /**
     * One shard's share of one inserted block.
     *
     * @param identity stands in for a token, if a materialized view made the block
     * @param rows as {@link BlockFrames#encode} wrote them
     */
    @SuppressWarnings("ArrayRecordComponent") // A carrier of bytes that is never compared.
    public record Parcel(long sequence, Optional<Hash128> identity, byte[] rows) {
        Block decode() {
            return BlockFrames.decode(rows, 0, rows.length);
        }
    }

    /**
     * A replica's answer.
     *
     * @param taken how many of the first deliveries the table now has: at least one
     */
    public record Receipt(int taken, boolean isReplicated) {}

    public List<Long> sequences() {
        return parcels.stream().map(Parcel::sequence).toList();
    }

    static Batch read(ByteReader in) {
        return new Batch(
                InsertHeader.read(in),
                Hash128.read(in),
                in.readOptional(() -> Address.parse(in.readString())),
                in.readList(
                        () -> new Parcel(in.readVarLong(), in.readOptional(() -> Hash128.read(in)), in.readBytes())));
    }

    void write(ByteWriter out) {
        header.write(out);
        queue.write(out);
        out.writeOptional(addressee, address -> out.writeString(address.toString()));
        out.writeList(parcels, parcel -> {
            out.writeVarLong(parcel.sequence());
            out.writeOptional(parcel.identity(), identity -> identity.write(out));
            out.writeBytes(parcel.rows());
        });
    }
}
