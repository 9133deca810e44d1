package dev.pando.mergetree.internal.state;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.storage.Insert;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/**
 * What a table remembers in order not to take the same rows twice.
 *
 * @param deliveries the highest sequence taken from each outbox queue, which nothing erases
 * @param receipts of the changes that moved parts in or out, until whoever moved them has tidied up
 */
record Deduplication(
        RecentInserts hashes, RecentInserts tokens, TreePMap<Hash128, Long> deliveries, TreePSet<Hash128> receipts) {
    static final Deduplication NONE =
            new Deduplication(RecentInserts.NONE, RecentInserts.NONE, TreePMap.empty(), TreePSet.empty());

    /** A caller who gives a token has asked for deduplication, so it holds even where the window is 0. */
    private static final long TOKENS_WITHOUT_WINDOW = 10_000;

    /** Returns the parts of an insert that are no repeats. */
    List<WrittenPart> freshParts(Change.AddParts insert) {
        if (insert.delivery().filter(this::wasTaken).isPresent()) {
            return List.of();
        }
        if (insert.delivery()
                .filter(joined -> wasTaken(new Insert.Delivery(joined.queue(), joined.first())))
                .isPresent()) {
            throw new PandoException(
                    ErrorCode.DUPLICATE_DATA_PART, "Some of the deliveries that share a part are repeats");
        }
        return insert.written().stream()
                .filter(part -> insert.identity()
                        .filter(identity ->
                                (identity.isToken() ? tokens : hashes).contains(part.partitionId(), identity.hash()))
                        .isEmpty())
                .toList();
    }

    /** Block numbers are never used again, so they tell one remembered insert from another. */
    Optional<Hash128> identityOf(Change.Identity identity, List<String> partitionIds) {
        RecentInserts window = identity.isToken() ? tokens : hashes;
        List<Long> blocks = partitionIds.stream()
                .flatMap(id -> window.blockOf(id, identity.hash()).stream())
                .toList();
        return blocks.isEmpty()
                ? Optional.empty()
                : Optional.of(Hash128.ofEncoded(out -> {
                    identity.hash().write(out);
                    out.writeList(blocks, out::writeVarLong);
                }));
    }

    private boolean wasTaken(Insert.Delivery delivery) {
        Long mark = deliveries.get(delivery.queue());
        return mark != null && delivery.sequence() <= mark;
    }

    /** How many inserts are remembered, and since when, as of {@code now}. */
    record Window(long count, Instant oldest, Instant now) {}

    Deduplication afterDelivery(Optional<Insert.Delivery> delivery) {
        return delivery.filter(sent -> !wasTaken(sent))
                .map(sent ->
                        new Deduplication(hashes, tokens, deliveries.plus(sent.queue(), sent.sequence()), receipts))
                .orElse(this);
    }

    /** Remembers an insert whose rows are in these parts, and forgets what falls out of the window. */
    Deduplication after(Optional<Change.Identity> identity, List<CommittedPart> added, Window window) {
        if (identity.isEmpty() || added.isEmpty()) {
            return this;
        }
        Hash128 hash = identity.get().hash();
        Map<String, Long> blocks = added.stream()
                .collect(Collectors.toMap(
                        CommittedPart::partitionId, part -> part.partName().minBlock(), Math::min));
        if (identity.get().isToken()) {
            long kept = window.count == 0 ? TOKENS_WITHOUT_WINDOW : window.count;
            return new Deduplication(
                    hashes, tokens.with(hash, blocks, window.now).trim(kept, window.oldest), deliveries, receipts);
        }
        return new Deduplication(
                hashes.with(hash, blocks, window.now).trim(window.count, window.oldest), tokens, deliveries, receipts);
    }

    /** Forgets the inserts into one partition, or into all, so that their rows can be loaded again. */
    Deduplication afterDrop(Optional<String> partitionId) {
        return partitionId
                .map(id -> new Deduplication(
                        hashes.withoutPartition(id), tokens.withoutPartition(id), deliveries, receipts))
                .orElse(new Deduplication(RecentInserts.NONE, RecentInserts.NONE, deliveries, receipts));
    }

    /** Forgets the inserts whose rows were in some parts, unless they are in one of {@code kept}. */
    Deduplication afterRemoving(List<CommittedPart> parts, List<CommittedPart> kept) {
        PartSet removed = setOf(parts);
        PartSet left = setOf(kept);
        return new Deduplication(hashes.without(removed, left), tokens.without(removed, left), deliveries, receipts);
    }

    private static PartSet setOf(List<CommittedPart> parts) {
        PartSet set = PartSet.EMPTY;
        for (CommittedPart part : parts) {
            set = set.with(part);
        }
        return set;
    }

    Deduplication withReceipt(Optional<Hash128> receipt) {
        return new Deduplication(
                hashes, tokens, deliveries, receipt.map(receipts::plus).orElse(receipts));
    }

    Deduplication withoutReceipts(List<Hash128> forgotten) {
        return new Deduplication(hashes, tokens, deliveries, receipts.minusAll(forgotten));
    }

    static Deduplication read(ByteReader in) {
        return new Deduplication(
                RecentInserts.read(in),
                RecentInserts.read(in),
                TreePMap.from(in.readMap(() -> Hash128.read(in), in::readVarLong)),
                TreePSet.from(in.readList(() -> Hash128.read(in))));
    }

    void write(ByteWriter out) {
        hashes.write(out);
        tokens.write(out);
        out.writeMap(deliveries, queue -> queue.write(out), out::writeVarLong);
        out.writeList(receipts, receipt -> receipt.write(out));
    }
}
