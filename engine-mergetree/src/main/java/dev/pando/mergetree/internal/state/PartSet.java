package dev.pando.mergetree.internal.state;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.pcollections.TreePMap;

/** Parts that do not overlap, by partition and block number. A changed copy shares all that it did not change. */
public final class PartSet {
    public static final PartSet EMPTY = new PartSet(TreePMap.empty(), 0);

    /** By partition id, then by first block. No partition is empty. */
    private final TreePMap<String, TreePMap<Long, CommittedPart>> partitions;

    private final int size;

    private PartSet(TreePMap<String, TreePMap<Long, CommittedPart>> partitions, int size) {
        this.partitions = partitions;
        this.size = size;
    }

    public int size() {
        return size;
    }

    public Set<String> partitionIds() {
        return partitions.keySet();
    }

    public Collection<CommittedPart> inPartition(String partitionId) {
        return partition(partitionId).values();
    }

    public List<CommittedPart> all() {
        List<CommittedPart> all = new ArrayList<>(size);
        partitions.values().forEach(partition -> all.addAll(partition.values()));
        return Collections.unmodifiableList(all);
    }

    /** Returns all parts lazily, starting at a partition and wrapping round. */
    public Stream<CommittedPart> inTurnFrom(String partitionId) {
        return Stream.concat(
                        partitions.tailMap(partitionId).values().stream(),
                        partitions.headMap(partitionId).values().stream())
                .flatMap(partition -> partition.values().stream());
    }

    /** Returns the part of exactly this name. */
    public Optional<CommittedPart> find(PartName name) {
        return Optional.ofNullable(partition(name.partitionId()).get(name.minBlock()))
                .filter(part -> part.partName().equals(name));
    }

    /** Returns the part that has the first block of {@code name} in its range. */
    public Optional<CommittedPart> covering(PartName name) {
        return Optional.ofNullable(partition(name.partitionId()).floorEntry(name.minBlock()))
                .map(Map.Entry::getValue)
                .filter(part -> part.partName().maxBlock() >= name.minBlock());
    }

    /** Returns the next part of the same partition. */
    public Optional<CommittedPart> after(PartName name) {
        return Optional.ofNullable(partition(name.partitionId()).higherEntry(name.minBlock()))
                .map(Map.Entry::getValue);
    }

    public PartSet with(CommittedPart part) {
        PartName name = part.partName();
        if (covering(name).isPresent()
                || after(name)
                        .filter(next -> next.partName().minBlock() <= name.maxBlock())
                        .isPresent()) {
            throw new IllegalStateException(name + " overlaps one of " + inPartition(name.partitionId()));
        }
        return new PartSet(
                partitions.plus(
                        name.partitionId(), partition(name.partitionId()).plus(name.minBlock(), part)),
                size + 1);
    }

    public PartSet without(PartName name) {
        if (find(name).isEmpty()) {
            throw new IllegalStateException(name + " is not one of " + inPartition(name.partitionId()));
        }
        TreePMap<Long, CommittedPart> rest = partition(name.partitionId()).minus(name.minBlock());
        return new PartSet(
                rest.isEmpty() ? partitions.minus(name.partitionId()) : partitions.plus(name.partitionId(), rest),
                size - 1);
    }

    private TreePMap<Long, CommittedPart> partition(String partitionId) {
        return partitions.getOrDefault(partitionId, TreePMap.empty());
    }
}
