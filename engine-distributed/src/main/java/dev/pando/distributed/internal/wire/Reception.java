package dev.pando.distributed.internal.wire;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.storage.Insert;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the deliveries of a batch into a local table: in one commit where it can, and otherwise one by one. */
record Reception(DeliveryHost host, DeliveryGate gate) {
    private static final Logger LOG = LoggerFactory.getLogger(Reception.class);

    /** Fails only if the first delivery does. A later one that fails is the first of the sender's next batch. */
    Batch.Receipt receive(Batch batch) {
        if (batch.parcels().isEmpty()) {
            throw ByteReader.corrupted("a batch has no delivery");
        }
        boolean isReplicated = host.sharedLog(batch.header().table()).isPresent();
        // Replicas that share a log share its marks, and as in ClickHouse each one's copy is an insert of its own.
        Hash128 queue = batch.addressee()
                .filter(address -> isReplicated)
                .map(address -> Hash128.ofEncoded(out -> {
                    batch.queue().write(out);
                    out.writeString(address.toString());
                }))
                .orElse(batch.queue());
        int taken = gate.pass(
                batch,
                parcels -> insertJoined(batch.header(), queue, parcels)
                        ? parcels.size()
                        : insertEach(batch.header(), queue, parcels));
        return new Batch.Receipt(taken, isReplicated);
    }

    private boolean insertJoined(InsertHeader header, Hash128 queue, List<Batch.Parcel> parcels) {
        if (parcels.size() == 1
                || parcels.stream().anyMatch(parcel -> parcel.identity().isPresent())
                || !host.canJoin(header)) {
            return false;
        }
        Block rows =
                Block.concatenate(parcels.stream().map(Batch.Parcel::decode).toList());
        try {
            host.insert(
                    header,
                    rows,
                    new Insert.Delivery(
                            queue,
                            parcels.get(0).sequence(),
                            parcels.get(parcels.size() - 1).sequence()),
                    Optional.empty());
            return true;
        } catch (PandoException e) {
            if (e.code() != ErrorCode.DUPLICATE_DATA_PART && !Refusals.canNeverFit(e)) {
                throw e;
            }
            return false;
        }
    }

    private int insertEach(InsertHeader header, Hash128 queue, List<Batch.Parcel> parcels) {
        int taken = 0;
        try {
            for (Batch.Parcel parcel : parcels) {
                host.insert(header, parcel.decode(), new Insert.Delivery(queue, parcel.sequence()), parcel.identity());
                taken++;
            }
        } catch (PandoException e) {
            if (taken == 0) {
                throw e;
            }
            LOG.debug("A batch for {} ends after {} deliveries", header.table(), taken, e);
        }
        return taken;
    }
}
