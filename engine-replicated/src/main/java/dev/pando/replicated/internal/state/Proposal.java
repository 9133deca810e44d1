package dev.pando.replicated.internal.state;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.ChangeCodec;
import java.util.List;
import java.util.Optional;

/** One item of a table's log. Whether it takes effect is decided by applying it at its slot. */
public record Proposal(Author author, Action action) {
    /** What a replica proposes. */
    public sealed interface Action {}

    /**
     * Begins a run of a replica.
     *
     * @param expected the instance that must have the name so far: its own on a restart, none or a wiped one on CREATE
     */
    public record Start(Hash128 instance, Optional<Hash128> expected, Optional<Address> address) implements Action {}

    /** Changes the table. */
    public record Commit(Change change) implements Action {}

    /** Says that the author has these parts on disk, and serves the outcome of every entry up to one. */
    public record Report(List<Hash128> held, long servedThrough) implements Action {}

    /** Changes nothing, but shows the author that it has every earlier entry. It can ask all members to report. */
    public record Barrier(boolean asksForReports) implements Action {}

    /** Takes the author out of the members. After the last has left, the table is dropped. */
    public record Leave() implements Action {}

    public byte[] encode() {
        ByteWriter out = new ByteWriter();
        author.write(out);
        if (action instanceof Start start) {
            out.writeString("start");
            start.instance().write(out);
            out.writeOptional(start.expected(), instance -> instance.write(out));
            out.writeOptional(start.address(), address -> out.writeString(address.toString()));
        } else if (action instanceof Commit commit) {
            out.writeString("commit");
            ChangeCodec.write(out, commit.change());
        } else if (action instanceof Report report) {
            out.writeString("report");
            out.writeList(report.held(), id -> id.write(out));
            out.writeVarLong(report.servedThrough());
        } else if (action instanceof Barrier barrier) {
            out.writeString("barrier");
            out.writeBoolean(barrier.asksForReports());
        } else {
            out.writeString("leave");
        }
        return out.toByteArray();
    }

    public static Proposal decode(byte[] item) {
        ByteReader in = new ByteReader(item);
        Author author = Author.read(in);
        String kind = in.readString();
        Action action = switch (kind) {
            case "start" ->
                new Start(
                        Hash128.read(in),
                        in.readOptional(() -> Hash128.read(in)),
                        in.readOptional(() -> Address.parse(in.readString())));
            case "commit" -> new Commit(ChangeCodec.read(in));
            case "report" -> new Report(in.readList(() -> Hash128.read(in)), in.readVarLong());
            case "barrier" -> new Barrier(in.readBoolean());
            case "leave" -> new Leave();
            default -> throw ByteReader.unknownKind("log item", kind);
        };
        return new Proposal(author, action);
    }
}
