package dev.pando.mergetree.internal.merge;

import dev.pando.mergetree.internal.state.CommittedPart;
import java.util.List;

/**
 * Chooses which neighbouring parts to merge.
 *
 * <p>A run of parts is worth merging when it is several times the size of its largest part. A row then lands in a part
 * that many times larger each time it is rewritten, which keeps both the rewrites and the parts logarithmic in the size
 * of a partition. The factor drops from 5 to 2 as a partition gets crowded, trading some writing for fewer parts. Of the
 * worthwhile runs, the one that writes the fewest bytes for each part that it removes goes first.
 */
final class MergeSelector {
    static final int MAX_SOURCES = 100;

    /** What a part costs whatever its size. It makes tiny parts count as equals. */
    private static final long PART_OVERHEAD_BYTES = 16 * 1024;

    private static final double RELAXED_FACTOR = 4.5;
    private static final double CROWDED_FACTOR = 2;
    private static final int RELAXED_PARTS = 10;
    private static final int CROWDED_PARTS = 50;

    private final long maxBytes;
    private final int mostSources;
    private List<CommittedPart> best = List.of();
    private double bestCost = Double.POSITIVE_INFINITY;

    MergeSelector(long maxBytes, int mostSources) {
        this.maxBytes = maxBytes;
        this.mostSources = mostSources;
    }

    /** Considers every run within {@code neighbours}, which can all be merged with each other. Returns whether any is worth merging. */
    boolean consider(List<CommittedPart> neighbours, int partsInPartition) {
        boolean found = false;
        double crowding =
                Math.min(1, Math.max(0, partsInPartition - RELAXED_PARTS) / (double) (CROWDED_PARTS - RELAXED_PARTS));
        double factor = RELAXED_FACTOR + crowding * (CROWDED_FACTOR - RELAXED_FACTOR);
        for (int first = 0; first < neighbours.size(); first++) {
            long bytes = 0;
            long largest = 0;
            for (int count = 1; count <= mostSources && first + count <= neighbours.size(); count++) {
                long size = neighbours.get(first + count - 1).bytesOnDisk();
                bytes += size;
                largest = Math.max(largest, size);
                if (bytes > maxBytes) {
                    break;
                }
                double weight = (double) bytes + count * PART_OVERHEAD_BYTES;
                boolean isWorthwhile = weight >= factor * (largest + PART_OVERHEAD_BYTES);
                found |= isWorthwhile;
                if (isWorthwhile && weight / (count - 1) < bestCost) {
                    bestCost = weight / (count - 1);
                    best = neighbours.subList(first, first + count);
                }
            }
        }
        return found;
    }

    /** Returns the best run so far, or none. */
    List<CommittedPart> choice() {
        return best;
    }
}
