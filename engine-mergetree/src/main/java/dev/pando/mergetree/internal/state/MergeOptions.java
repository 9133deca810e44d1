package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What a merge does beyond its engine's usual work.
 *
 * @param expireAt the time that TTLs are judged by, if they are applied
 * @param dropsDeleted whether ReplacingMergeTree forgets the keys that are marked as deleted
 * @param distinctBy the ids of the columns in which a row must differ from those before it, or none to keep repeats
 */
public record MergeOptions(Optional<Instant> expireAt, boolean dropsDeleted, List<Integer> distinctBy) {
    public static final MergeOptions NONE = new MergeOptions(Optional.empty(), false, List.of());

    public MergeOptions {
        distinctBy = List.copyOf(distinctBy);
    }

    public MergeOptions withExpiry(Instant now) {
        return new MergeOptions(Optional.of(now), dropsDeleted, distinctBy);
    }

    static MergeOptions read(ByteReader in) {
        return new MergeOptions(in.readOptional(in::readInstant), in.readBoolean(), in.readList(in::readVarInt));
    }

    void write(ByteWriter out) {
        out.writeOptional(expireAt, out::writeInstant);
        out.writeBoolean(dropsDeleted);
        out.writeList(distinctBy, id -> out.writeVarLong(id));
    }
}
