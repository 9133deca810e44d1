package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A part's place in its table, which the state assigns and the part's files never hold.
 *
 * @param level how many merges deep the part is
 * @param mutation the block number of the last mutation applied, or 0
 */
public record PartName(String partitionId, long minBlock, long maxBlock, int level, long mutation)
        implements Comparable<PartName> {
    private static final Comparator<PartName> ORDER = Comparator.comparing(PartName::partitionId)
            .thenComparingLong(PartName::minBlock)
            .thenComparingLong(PartName::maxBlock)
            .thenComparingInt(PartName::level)
            .thenComparingLong(PartName::mutation);

    private static final Pattern TEXT =
            Pattern.compile("([0-9a-z-]+)_([0-9]{1,18})_([0-9]{1,18})_([0-9]{1,9})(?:_([0-9]{1,18}))?");

    /** Reads what {@link #toString} wrote, or returns nothing for any other text. A name that parses is a safe file name. */
    public static Optional<PartName> parse(String text) {
        Matcher match = TEXT.matcher(text);
        if (!match.matches()) {
            return Optional.empty();
        }
        return Optional.of(new PartName(
                        match.group(1),
                        Long.parseLong(match.group(2)),
                        Long.parseLong(match.group(3)),
                        Integer.parseInt(match.group(4)),
                        match.group(5) == null ? 0 : Long.parseLong(match.group(5))))
                .filter(name -> name.toString().equals(text));
    }

    static PartName inserted(String partitionId, long block) {
        return new PartName(partitionId, block, block, 0, 0);
    }

    /** Returns the name of the merge of {@code sources}, which are in order. */
    public static PartName merged(List<PartName> sources) {
        PartName first = sources.get(0);
        return new PartName(
                first.partitionId,
                first.minBlock,
                sources.get(sources.size() - 1).maxBlock,
                sources.stream().mapToInt(PartName::level).max().orElseThrow() + 1,
                sources.stream().mapToLong(PartName::mutation).max().orElseThrow());
    }

    PartName mutated(long block) {
        return new PartName(partitionId, minBlock, maxBlock, level, block);
    }

    /** Returns the block number that the part's rows are current as of: mutations with later numbers are still due. */
    public long dataVersion() {
        return Math.max(mutation, minBlock);
    }

    public static PartName read(ByteReader in) {
        return new PartName(in.readString(), in.readVarLong(), in.readVarLong(), in.readVarInt(), in.readVarLong());
    }

    public void write(ByteWriter out) {
        out.writeString(partitionId);
        out.writeVarLong(minBlock);
        out.writeVarLong(maxBlock);
        out.writeVarLong(level);
        out.writeVarLong(mutation);
    }

    @Override
    public int compareTo(PartName other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return partitionId + "_" + minBlock + "_" + maxBlock + "_" + level + (mutation == 0 ? "" : "_" + mutation);
    }
}
