package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.storage.Insert;

/** Encodes changes, as the name of the kind and then the fields in order. */
public final class ChangeCodec {
    private ChangeCodec() {}

    public static void write(ByteWriter out, Change change) {
        if (change instanceof Change.AddParts add) {
            out.writeString("add");
            out.writeList(add.written(), part -> part.write(out));
            out.writeOptional(add.identity(), identity -> {
                identity.hash().write(out);
                out.writeBoolean(identity.isToken());
            });
            out.writeOptional(add.delivery(), delivery -> {
                delivery.queue().write(out);
                out.writeVarLong(delivery.sequence());
            });
            out.writeInstant(add.madeAt());
        } else if (change instanceof Change.Merge merge) {
            out.writeString("merge");
            out.writeList(merge.sources(), source -> source.write(out));
            merge.options().write(out);
            out.writeOptional(merge.result(), part -> part.write(out));
        } else if (change instanceof Change.StartMutation start) {
            out.writeString("start-mutation");
            start.mutation().write(out);
        } else if (change instanceof Change.MutatePart mutate) {
            out.writeString("mutate");
            mutate.source().write(out);
            out.writeVarLong(mutate.mutationId());
            out.writeOptional(mutate.result(), part -> part.write(out));
        } else if (change instanceof Change.KillMutation kill) {
            out.writeString("kill-mutation");
            out.writeVarLong(kill.mutationId());
        } else if (change instanceof Change.Alter alter) {
            out.writeString("alter");
            alter.next().write(out);
            out.writeOptional(alter.checkedAt(), out::writeVarLong);
        } else {
            out.writeString("drop");
            out.writeOptional(((Change.DropParts) change).partitionId(), out::writeString);
        }
    }

    public static Change read(ByteReader in) {
        String kind = in.readString();
        return switch (kind) {
            case "add" ->
                new Change.AddParts(
                        in.readList(() -> WrittenPart.read(in)),
                        in.readOptional(() -> new Change.Identity(Hash128.read(in), in.readBoolean())),
                        in.readOptional(() -> new Insert.Delivery(Hash128.read(in), in.readVarLong())),
                        in.readInstant());
            case "merge" ->
                new Change.Merge(
                        in.readList(() -> PartName.read(in)),
                        MergeOptions.read(in),
                        in.readOptional(() -> WrittenPart.read(in)));
            case "start-mutation" -> new Change.StartMutation(Mutation.read(in));
            case "mutate" ->
                new Change.MutatePart(PartName.read(in), in.readVarLong(), in.readOptional(() -> WrittenPart.read(in)));
            case "kill-mutation" -> new Change.KillMutation(in.readVarLong());
            case "alter" -> new Change.Alter(SchemaHistory.Version.read(in), in.readOptional(in::readVarLong));
            case "drop" -> new Change.DropParts(in.readOptional(in::readString));
            default -> throw ByteReader.unknownKind("change", kind);
        };
    }
}
