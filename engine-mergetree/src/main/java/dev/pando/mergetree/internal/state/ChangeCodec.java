package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.storage.Insert;
import java.util.Optional;

/** Encodes changes, as the name of the kind and then the fields in order. */
public final class ChangeCodec {
    private ChangeCodec() {}

    public static void write(ByteWriter out, Change change) {
        if (change instanceof Change.AddParts add) {
            out.writeString("add");
            out.writeList(add.written(), part -> part.write(out));
            writeIdentity(out, add.identity());
            out.writeOptional(add.delivery(), delivery -> {
                delivery.queue().write(out);
                out.writeVarLong(delivery.first());
                out.writeVarLong(delivery.sequence());
            });
            out.writeInstant(add.madeAt());
        } else if (change instanceof Change.AddShared shared) {
            out.writeString("add-shared");
            out.writeList(shared.written(), part -> part.write(out));
            out.writeList(shared.shares(), share -> {
                writeIdentity(out, share.identity());
                out.writeList(share.partitionIds(), out::writeString);
            });
            out.writeInstant(shared.madeAt());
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
        } else if (change instanceof Change.RemoveParts remove) {
            out.writeString("remove");
            writeRemoval(out, remove);
        } else if (change instanceof Change.ImportParts arrival) {
            out.writeString("import");
            out.writeList(arrival.written(), part -> part.write(out));
            out.writeList(arrival.replaced(), out::writeString);
            out.writeBoolean(arrival.needsEmptyTable());
            out.writeOptional(arrival.receipt(), receipt -> receipt.write(out));
        } else if (change instanceof Change.RepairParts repair) {
            out.writeString("repair");
            out.writeList(repair.written(), part -> part.write(out));
            writeRemoval(out, repair.removal());
            out.writeList(repair.marks(), mark -> {
                mark.queue().write(out);
                out.writeVarLong(mark.from());
                out.writeVarLong(mark.to());
            });
        } else if (change instanceof Change.ForgetReceipts forget) {
            out.writeString("forget-receipts");
            out.writeList(forget.receipts(), receipt -> receipt.write(out));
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
                        readIdentity(in),
                        in.readOptional(
                                () -> new Insert.Delivery(Hash128.read(in), in.readVarLong(), in.readVarLong())),
                        in.readInstant());
            case "add-shared" ->
                new Change.AddShared(
                        in.readList(() -> WrittenPart.read(in)),
                        in.readList(() -> new Change.Share(readIdentity(in), in.readList(in::readString))),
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
            case "remove" -> readRemoval(in);
            case "repair" ->
                new Change.RepairParts(
                        in.readList(() -> WrittenPart.read(in)),
                        readRemoval(in),
                        in.readList(() -> new Change.RaisedMark(Hash128.read(in), in.readVarLong(), in.readVarLong())));
            case "import" ->
                new Change.ImportParts(
                        in.readList(() -> WrittenPart.read(in)),
                        in.readList(in::readString),
                        in.readBoolean(),
                        in.readOptional(() -> Hash128.read(in)));
            case "forget-receipts" -> new Change.ForgetReceipts(in.readList(() -> Hash128.read(in)));
            default -> throw ByteReader.unknownKind("change", kind);
        };
    }

    private static void writeIdentity(ByteWriter out, Optional<Change.Identity> identity) {
        out.writeOptional(identity, known -> {
            known.hash().write(out);
            out.writeBoolean(known.isToken());
        });
    }

    private static Optional<Change.Identity> readIdentity(ByteReader in) {
        return in.readOptional(() -> new Change.Identity(Hash128.read(in), in.readBoolean()));
    }

    private static void writeRemoval(ByteWriter out, Change.RemoveParts remove) {
        out.writeList(remove.parts(), part -> part.write(out));
        out.writeOptional(remove.copiedAt(), out::writeLong);
        out.writeOptional(remove.receipt(), receipt -> receipt.write(out));
    }

    private static Change.RemoveParts readRemoval(ByteReader in) {
        return new Change.RemoveParts(
                in.readList(() -> PartName.read(in)),
                in.readOptional(in::readLong),
                in.readOptional(() -> Hash128.read(in)));
    }
}
