package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.storage.Insert;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.pcollections.TreePMap;

/**
 * What a table remembers in order to drop repeated inserts.
 *
 * @param deliveries the highest sequence taken from each outbox queue, which nothing erases
 */
record Deduplication(RecentInserts hashes, RecentInserts tokens, TreePMap<Hash128, Long> deliveries) {
    static final Deduplication NONE = new Deduplication(RecentInserts.NONE, RecentInserts.NONE, TreePMap.empty());

    /** A caller who gives a token has asked for deduplication, so it holds even where the window is 0. */
    private static final long TOKENS_WITHOUT_WINDOW = 10_000;

    /** Returns the parts of an insert that are no repeats. */
    List<WrittenPart> freshParts(Change.AddParts insert) {
        if (insert.delivery().filter(this::wasTaken).isPresent()) {
            return List.of();
        }
        return insert.written().stream()
                .filter(part -> insert.identity()
                        .filter(identity ->
                                (identity.isToken() ? tokens : hashes).contains(part.partitionId(), identity.hash()))
                        .isEmpty())
                .toList();
    }

    private boolean wasTaken(Insert.Delivery delivery) {
        Long mark = deliveries.get(delivery.queue());
        return mark != null && delivery.sequence() <= mark;
    }

    /** Remembers an insert that wrote to {@code partitionIds}, and forgets what falls out of the window. */
    Deduplication after(Change.AddParts insert, List<String> partitionIds, long window, Instant oldest) {
        TreePMap<Hash128, Long> marks = insert.delivery()
                .filter(delivery -> !wasTaken(delivery))
                .map(delivery -> deliveries.plus(delivery.queue(), delivery.sequence()))
                .orElse(deliveries);
        if (insert.identity().isEmpty() || partitionIds.isEmpty()) {
            return new Deduplication(hashes, tokens, marks);
        }
        Hash128 hash = insert.identity().get().hash();
        if (insert.identity().get().isToken()) {
            long kept = window == 0 ? TOKENS_WITHOUT_WINDOW : window;
            return new Deduplication(
                    hashes, tokens.with(hash, partitionIds, insert.madeAt()).trim(kept, oldest), marks);
        }
        return new Deduplication(
                hashes.with(hash, partitionIds, insert.madeAt()).trim(window, oldest), tokens, marks);
    }

    /** Forgets the inserts into one partition, or into all, so that their rows can be loaded again. */
    Deduplication afterDrop(Optional<String> partitionId) {
        return partitionId
                .map(id -> new Deduplication(hashes.withoutPartition(id), tokens.withoutPartition(id), deliveries))
                .orElse(new Deduplication(RecentInserts.NONE, RecentInserts.NONE, deliveries));
    }

    static Deduplication read(ByteReader in) {
        return new Deduplication(
                RecentInserts.read(in),
                RecentInserts.read(in),
                TreePMap.from(in.readMap(() -> Hash128.read(in), in::readVarLong)));
    }

    void write(ByteWriter out) {
        hashes.write(out);
        tokens.write(out);
        out.writeMap(deliveries, queue -> queue.write(out), out::writeVarLong);
    }
}
