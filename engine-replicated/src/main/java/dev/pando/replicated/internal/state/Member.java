package dev.pando.replicated.internal.state;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.replicated.internal.log.LogPosition;
import java.util.Optional;
import org.pcollections.TreePVector;

/**
 * A replica, as the log knows it.
 *
 * @param instance identifies the replica's directory, so that a wiped node under the same name is told from the old one
 * @param address where its parts can be fetched
 * @param formatLevel the highest that its latest run can read
 * @param latest the last entry that it wrote
 * @param askedAt the last entry that asked it to report once it serves that entry
 * @param isEvicted whether it has been away so long that parts made since are no longer remembered for its sake
 * @param fragments the start of a proposal that is too large for one entry
 */
public record Member(
        Author author,
        Hash128 instance,
        Optional<Address> address,
        int formatLevel,
        LogPosition latest,
        Progress progress,
        long askedAt,
        boolean isEvicted,
        TreePVector<byte[]> fragments) {
    /**
     * The highest format level that this Pando reads. A release that adds to what replicas share raises it, and writes the
     * addition only once every member has announced the new level.
     */
    public static final int FORMAT_LEVEL = 1;

    static Member started(Author author, Proposal.Start start, LogPosition position) {
        return new Member(
                author,
                start.instance(),
                start.address(),
                start.formatLevel(),
                position,
                Progress.NONE,
                position.index(),
                false,
                TreePVector.empty());
    }

    public String name() {
        return author.replica();
    }

    Member heardAt(LogPosition position) {
        return new Member(author, instance, address, formatLevel, position, progress, askedAt, false, fragments);
    }

    Member withProgress(Progress reported) {
        return new Member(author, instance, address, formatLevel, latest, reported, askedAt, isEvicted, fragments);
    }

    Member asked(long index) {
        return new Member(author, instance, address, formatLevel, latest, progress, index, isEvicted, fragments);
    }

    Member evicted() {
        return new Member(author, instance, address, formatLevel, latest, progress, askedAt, true, TreePVector.empty());
    }

    Member withFragments(TreePVector<byte[]> pieces) {
        return new Member(author, instance, address, formatLevel, latest, progress, askedAt, isEvicted, pieces);
    }

    static Member read(ByteReader in) {
        return new Member(
                Author.read(in),
                Hash128.read(in),
                in.readOptional(() -> Address.parse(in.readString())),
                in.readVarInt(),
                LogPosition.read(in),
                Progress.read(in),
                in.readVarLong(),
                in.readBoolean(),
                TreePVector.from(in.readList(in::readBytes)));
    }

    void write(ByteWriter out) {
        author.write(out);
        instance.write(out);
        out.writeOptional(address, known -> out.writeString(known.toString()));
        out.writeVarLong(formatLevel);
        latest.write(out);
        progress.write(out);
        out.writeVarLong(askedAt);
        out.writeBoolean(isEvicted);
        out.writeList(fragments, out::writeBytes);
    }
}
