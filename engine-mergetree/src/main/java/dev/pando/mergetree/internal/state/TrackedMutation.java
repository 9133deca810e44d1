package dev.pando.mergetree.internal.state;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.Map;

/**
 * A mutation that the state has accepted.
 *
 * @param blocks its block number in each partition that it concerns
 * @param partsToDo how many active parts it is due on
 */
public record TrackedMutation(long id, Mutation mutation, Map<String, Long> blocks, int partsToDo) {
    public boolean isDueOn(PartName part) {
        Long block = blocks.get(part.partitionId());
        return block != null && part.dataVersion() < block;
    }

    /** Returns the name that the mutation gives a part that it is due on. */
    public PartName resultOn(PartName part) {
        return part.mutated(requireNonNull(blocks.get(part.partitionId())));
    }

    TrackedMutation withPartsToDo(int count) {
        return new TrackedMutation(id, mutation, blocks, count);
    }

    static TrackedMutation read(ByteReader in) {
        return new TrackedMutation(
                in.readVarLong(), Mutation.read(in), in.readMap(in::readString, in::readVarLong), in.readVarInt());
    }

    void write(ByteWriter out) {
        out.writeVarLong(id);
        mutation.write(out);
        out.writeMap(blocks, out::writeString, out::writeVarLong);
        out.writeVarLong(partsToDo);
    }
}
