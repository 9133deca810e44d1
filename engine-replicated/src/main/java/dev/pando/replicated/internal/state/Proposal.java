package dev.pando.replicated.internal.state;

import static java.util.Objects.requireNonNull;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.ChangeCodec;
import dev.pando.mergetree.internal.state.PartName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One item of a table's log. Whether it takes effect is decided by applying it at its slot. */
public record Proposal(Author author, Action action) {
    private static final Map<Class<? extends Action>, String> KINDS = Map.of(
            Start.class,
            "start",
            Commit.class,
            "commit",
            Report.class,
            "report",
            Barrier.class,
            "barrier",
            Leave.class,
            "leave",
            Evict.class,
            "evict",
            Drop.class,
            "drop",
            Reclaim.class,
            "reclaim",
            Fragment.class,
            "fragment");

    /** What a replica proposes. */
    public sealed interface Action {}

    /**
     * Begins a run of a replica.
     *
     * @param expected the instance that must have the name so far: its own on a restart, none or a wiped one on CREATE
     * @param formatLevel the highest that the run can read; see {@link Member#FORMAT_LEVEL}
     */
    public record Start(Hash128 instance, Optional<Hash128> expected, Optional<Address> address, int formatLevel)
            implements Action {}

    /**
     * Changes the table.
     *
     * @param stagedOn the other replicas that have its parts already, for a quorum insert
     */
    public record Commit(Change change, List<Author> stagedOn) implements Action {
        public Commit(Change change) {
            this(change, List.of());
        }
    }

    /**
     * Tells what the author has on disk, as far as the log does not know.
     *
     * @param shown parts that it has, and serves
     * @param withheld parts that it has, and does not serve yet
     * @param missing parts that it no longer has
     */
    public record Report(List<Hash128> shown, List<Hash128> withheld, List<Hash128> missing, Progress progress)
            implements Action {}

    /** Changes nothing, but shows the author that it has every earlier entry. It can ask the other members to report. */
    public record Barrier(boolean asksForReports) implements Action {}

    /** Takes the author out of the members. After the last has left, the table is dropped. */
    public record Leave() implements Action {}

    /** Stops remembering replaced parts for a member, unless it has written an entry after {@code latest}. */
    public record Evict(String replica, long latest) implements Action {}

    /** Takes a member out for good, whatever it alone has, unless it has started another run. */
    public record Drop(Author run) implements Action {}

    /** Claims the blocks of a part that only a lost log knew, so that no other replica brings the same rows back. */
    public record Reclaim(PartName part) implements Action {}

    /** A piece of a proposal that is too large for one entry. The whole takes effect with its last piece. */
    @SuppressWarnings("ArrayRecordComponent") // A carrier of bytes that is never compared.
    public record Fragment(byte[] bytes, int number, int count) implements Action {}

    /** Returns the word that the action is encoded under. */
    public String kind() {
        return requireNonNull(KINDS.get(action.getClass()));
    }

    public byte[] encode() {
        ByteWriter out = new ByteWriter();
        author.write(out);
        out.writeString(kind());
        if (action instanceof Start start) {
            start.instance().write(out);
            out.writeOptional(start.expected(), instance -> instance.write(out));
            out.writeOptional(start.address(), address -> out.writeString(address.toString()));
            out.writeVarLong(start.formatLevel());
        } else if (action instanceof Commit commit) {
            ChangeCodec.write(out, commit.change());
            out.writeList(commit.stagedOn(), run -> run.write(out));
        } else if (action instanceof Report report) {
            Stream.of(report.shown(), report.withheld(), report.missing())
                    .forEach(ids -> out.writeList(ids, id -> id.write(out)));
            report.progress().write(out);
        } else if (action instanceof Barrier barrier) {
            out.writeBoolean(barrier.asksForReports());
        } else if (action instanceof Evict evict) {
            out.writeString(evict.replica());
            out.writeVarLong(evict.latest());
        } else if (action instanceof Drop drop) {
            drop.run().write(out);
        } else if (action instanceof Reclaim reclaim) {
            reclaim.part().write(out);
        } else if (action instanceof Fragment fragment) {
            out.writeBytes(fragment.bytes());
            out.writeVarLong(fragment.number());
            out.writeVarLong(fragment.count());
        }
        return out.toByteArray();
    }

    public static Proposal decode(byte[] item) {
        ByteReader in = new ByteReader(item);
        Author author = Author.read(in);
        String kind = in.readString();
        Supplier<List<Hash128>> ids = () -> in.readList(() -> Hash128.read(in));
        Action action = switch (kind) {
            case "start" ->
                new Start(
                        Hash128.read(in),
                        in.readOptional(() -> Hash128.read(in)),
                        in.readOptional(() -> Address.parse(in.readString())),
                        in.readVarInt());
            case "commit" -> new Commit(ChangeCodec.read(in), in.readList(() -> Author.read(in)));
            case "report" -> new Report(ids.get(), ids.get(), ids.get(), Progress.read(in));
            case "barrier" -> new Barrier(in.readBoolean());
            case "leave" -> new Leave();
            case "evict" -> new Evict(in.readString(), in.readVarLong());
            case "drop" -> new Drop(Author.read(in));
            case "reclaim" -> new Reclaim(PartName.read(in));
            case "fragment" -> new Fragment(in.readBytes(), in.readVarInt(), in.readVarInt());
            default -> throw ByteReader.unknownKind("log item", kind);
        };
        return new Proposal(author, action);
    }
}
