package dev.pando.mergetree.internal.state;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.pcollections.TreePMap;

/** A window over the identities of the latest inserts, each remembered in the partitions that it wrote to. */
final class RecentInserts {
    static final RecentInserts NONE = new RecentInserts(TreePMap.empty(), TreePMap.empty());

    /** Oldest first. */
    private final TreePMap<Long, Entry> entries;
    /** For each partition, the keys in {@link #entries} by identity. */
    private final TreePMap<String, TreePMap<Hash128, Long>> byPartition;

    /** An insert, with the block number that it got in each partition. */
    private record Entry(Hash128 identity, TreePMap<String, Long> blocks, Instant madeAt) {}

    private RecentInserts(TreePMap<Long, Entry> entries, TreePMap<String, TreePMap<Hash128, Long>> byPartition) {
        this.entries = entries;
        this.byPartition = byPartition;
    }

    Optional<Long> blockOf(String partitionId, Hash128 identity) {
        return Optional.ofNullable(inPartition(partitionId).get(identity))
                .map(entries::get)
                .map(entry -> entry.blocks().get(partitionId));
    }

    boolean contains(String partitionId, Hash128 identity) {
        return inPartition(partitionId).containsKey(identity);
    }

    /** Remembers an identity in partitions that do not have it. */
    RecentInserts with(Hash128 identity, Map<String, Long> blocks, Instant madeAt) {
        long key = entries.isEmpty() ? 0 : entries.lastKey() + 1;
        TreePMap<String, TreePMap<Hash128, Long>> indexed = byPartition;
        for (String partitionId : blocks.keySet()) {
            indexed = indexed.plus(partitionId, inPartition(partitionId).plus(identity, key));
        }
        return new RecentInserts(entries.plus(key, new Entry(identity, TreePMap.from(blocks), madeAt)), indexed);
    }

    /** Forgets the oldest inserts until at most {@code count} are left, and none from before {@code oldest}. */
    RecentInserts trim(long count, Instant oldest) {
        RecentInserts rest = this;
        while (!rest.entries.isEmpty()) {
            Map.Entry<Long, Entry> first = rest.entries.firstEntry();
            if (rest.entries.size() <= count && !first.getValue().madeAt().isBefore(oldest)) {
                break;
            }
            for (String partitionId : first.getValue().blocks().keySet()) {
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

    /** Forgets the blocks that lie in some parts, and in none of {@code kept}. */
    RecentInserts without(PartSet parts, PartSet kept) {
        RecentInserts rest = this;
        for (String partitionId : parts.partitionIds()) {
            for (long key : inPartition(partitionId).values()) {
                long block =
                        requireNonNull(requireNonNull(entries.get(key)).blocks().get(partitionId));
                PartName insert = PartName.inserted(partitionId, block);
                if (parts.covering(insert).isPresent() && kept.covering(insert).isEmpty()) {
                    rest = rest.without(key, partitionId);
                }
            }
        }
        return rest;
    }

    private RecentInserts without(long key, String partitionId) {
        Entry entry = requireNonNull(entries.get(key));
        TreePMap<String, Long> otherPartitions = entry.blocks().minus(partitionId);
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
            window = window.with(Hash128.read(in), in.readMap(in::readString, in::readVarLong), in.readInstant());
        }
        return window;
    }

    void write(ByteWriter out) {
        out.writeList(entries.values(), entry -> {
            entry.identity().write(out);
            out.writeMap(entry.blocks(), out::writeString, out::writeVarLong);
            out.writeInstant(entry.madeAt());
        });
    }
}
