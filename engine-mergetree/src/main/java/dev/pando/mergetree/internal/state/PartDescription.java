package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.List;
import java.util.stream.LongStream;

/**
 * What a part's files mean, for when they are away from the state of their table.
 *
 * @param origin the name of the directory of the table that the part left
 * @param schemas that table's definitions, from the one that the files have to the one that the table then had
 * @param due the mutations that the files have yet to undergo, in order
 */
public record PartDescription(String origin, CommittedPart part, SchemaHistory schemas, List<Mutation> due) {
    public PartDescription {
        due = List.copyOf(due);
    }

    /** Describes a part that is served beside {@code state}. */
    public static PartDescription of(String origin, CommittedPart part, TableState state) {
        // A replica that lags may serve a part on which a finished mutation is still due.
        return new PartDescription(
                origin,
                part,
                state.schemas().from(part.files().schemaVersion()),
                state.mutations().all().stream()
                        .filter(mutation -> mutation.isDueOn(part.partName()))
                        .map(TrackedMutation::mutation)
                        .toList());
    }

    /** Describes what the first mutation that is due has made of the part. */
    public PartDescription mutatedTo(WrittenPart files) {
        return new PartDescription(
                origin,
                new CommittedPart(part.partName(), files),
                schemas.from(files.schemaVersion()),
                due.subList(1, due.size()));
    }

    /** Returns the definition that the files were written under, and those that followed it. */
    public List<SchemaHistory.Version> versions() {
        return LongStream.rangeClosed(
                        part.files().schemaVersion(), schemas.current().version())
                .mapToObj(schemas::get)
                .toList();
    }

    public static PartDescription read(ByteReader in) {
        return new PartDescription(
                in.readString(), CommittedPart.read(in), SchemaHistory.read(in), in.readList(() -> Mutation.read(in)));
    }

    public void write(ByteWriter out) {
        out.writeString(origin);
        part.write(out);
        schemas.write(out);
        out.writeList(due, mutation -> mutation.write(out));
    }
}
