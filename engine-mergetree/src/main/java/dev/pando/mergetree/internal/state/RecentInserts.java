package dev.pando.mergetree.internal.state;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/** A window over the identities of the latest inserts, each remembered in the partitions that it wrote to. */
final class RecentInserts {
    static final RecentInserts NONE = new RecentInserts(TreePMap.empty(), TreePMap.empty());

    /** Oldest first. */
    private final TreePMap<Long, Entry> entries;
    /** For each partition, the keys in {@link #entries} by identity. */
    private final TreePMap<String, TreePMap<Hash128, Long>> byPartition;

    private record Entry(Hash128 identity, TreePSet<String> partitionIds, Instant madeAt) {}

    private RecentInserts(TreePMap<Long, Entry> entries, TreePMap<String, TreePMap<Hash128, Long>> byPartition) {
        this.entries = entries;
        this.byPartition = byPartition;
    }

    boolean contains(String partitionId, Hash128 identity) {
        return inPartition(partitionId).containsKey(identity);
    }

    /** Remembers an identity in partitions that do not have it. */
    RecentInserts with(Hash128 identity, Collection<String> partitionIds, Instant madeAt) {
        long key = entries.isEmpty() ? 0 : entries.lastKey() + 1;
        TreePMap<String, TreePMap<Hash128, Long>> indexed = byPartition;
        for (String partitionId : partitionIds) {
            indexed = indexed.plus(partitionId, inPartition(partitionId).plus(identity, key));
        }
        return new RecentInserts(entries.plus(key, new Entry(identity, TreePSet.from(partitionIds), madeAt)), indexed);
    }

    /** Forgets the oldest inserts until at most {@code count} are left, and none from before {@code oldest}. */
    RecentInserts trim(long count, Instant oldest) {
        RecentInserts rest = this;
        while (!rest.entries.isEmpty()) {
            Map.Entry<Long, Entry> first = rest.entries.firstEntry();
            if (rest.entries.size() <= count && !first.getValue().madeAt().isBefore(oldest)) {
                break;
            }
            for (String partitionId : first.getValue().partitionIds()) {
                rest = rest.without(first.getKey(), partitionId);
            }
        }
        return rest;
    }

    RecentInserts withoutPartition(String partitionId) {
        RecentInserts rest = this;
        for (long key : inPartition(partitionId).values()) {
            rest = rest.without(key, partitionId);
        }
        return rest;
    }

    private RecentInserts without(long key, String partitionId) {
        Entry entry = requireNonNull(entries.get(key));
        TreePSet<String> otherPartitions = entry.partitionIds().minus(partitionId);
        TreePMap<Hash128, Long> otherIdentities = inPartition(partitionId).minus(entry.identity());
        return new RecentInserts(
                otherPartitions.isEmpty()
                        ? entries.minus(key)
                        : entries.plus(key, new Entry(entry.identity(), otherPartitions, entry.madeAt())),
                otherIdentities.isEmpty()
                        ? byPartition.minus(partitionId)
                        : byPartition.plus(partitionId, otherIdentities));
    }

    private TreePMap<Hash128, Long> inPartition(String partitionId) {
        return byPartition.getOrDefault(partitionId, TreePMap.empty());
    }

    static RecentInserts read(ByteReader in) {
        RecentInserts window = NONE;
        for (int remaining = in.readVarInt(); remaining > 0; remaining--) {
            window = window.with(Hash128.read(in), in.readList(in::readString), in.readInstant());
        }
        return window;
    }

    void write(ByteWriter out) {
        out.writeList(entries.values(), entry -> {
            entry.identity().write(out);
            out.writeList(entry.partitionIds(), out::writeString);
            out.writeInstant(entry.madeAt());
        });
    }
}
