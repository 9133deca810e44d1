package dev.pando.replicated.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.mergetree.internal.state.CommittedPart;
import java.util.List;
import java.util.stream.Stream;

/**
 * The parts that no replica had any more.
 *
 * @param censusAt the entry at which an active part was left without a known holder, or 0; it is lost if it still has
 *     none once every member has told what it has since then
 * @param latest the last of the lost parts, oldest first
 */
public record Losses(long censusAt, long count, List<CommittedPart> latest) {
    static final Losses NONE = new Losses(0, 0, List.of());

    private static final int MOST_KEPT = 100;

    Losses withCensusAt(long index) {
        return new Losses(index, count, latest);
    }

    Losses after(List<CommittedPart> gone) {
        List<CommittedPart> all = Stream.concat(latest.stream(), gone.stream()).toList();
        return new Losses(0, count + gone.size(), all.subList(Math.max(0, all.size() - MOST_KEPT), all.size()));
    }

    static Losses read(ByteReader in) {
        return new Losses(in.readVarLong(), in.readVarLong(), in.readList(() -> CommittedPart.read(in)));
    }

    void write(ByteWriter out) {
        out.writeVarLong(censusAt);
        out.writeVarLong(count);
        out.writeList(latest, part -> part.write(out));
    }
}
