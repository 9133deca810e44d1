package dev.pando.replicated.internal.state;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.replicated.internal.log.LogEntry;
import dev.pando.replicated.internal.log.LogPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.pcollections.TreePMap;

/**
 * The result of applying a table's log up to some position.
 *
 * @param isDropped whether the last member has left, after which nobody can join
 * @param origin present if the log was made by SYSTEM RESTORE REPLICA
 */
public record SharedState(
        LogPosition position,
        TableState table,
        TreePMap<String, Member> members,
        Holdings holdings,
        Losses losses,
        boolean isDropped,
        Optional<Origin> origin) {
    /** Returns the state of a table that no replica has joined yet. */
    public static SharedState first(LogPosition position, TableState empty) {
        return new SharedState(position, empty, TreePMap.empty(), Holdings.NONE, Losses.NONE, false, Optional.empty());
    }

    /** Returns this state as the start of a new log, in place of the incarnation that ZooKeeper has lost. */
    public SharedState restoredAt(LogPosition start, Hash128 lost) {
        List<Hash128> ancestors = Stream.concat(
                        origin.stream().flatMap(earlier -> earlier.ancestors().stream()), Stream.of(lost))
                .toList();
        return new SharedState(
                start,
                table,
                members,
                holdings,
                losses,
                isDropped,
                Optional.of(new Origin(ancestors, position.index(), table.blockNumbers())));
    }

    /** Applies the next entry, and tells {@code outcomes} what came of each item. A refused item changes nothing. */
    public SharedState apply(LogEntry entry, Consumer<Outcome> outcomes) {
        SharedState state = new SharedState(entry.position(), table, members, holdings, losses, isDropped, origin);
        for (byte[] item : entry.items()) {
            Step step = new Step(state, Proposal.decode(item));
            outcomes.accept(step.take());
            state = step.state();
        }
        return state;
    }

    /** Applies entries, and adds the outcomes of each to {@code byEntry}. */
    public SharedState applyAll(List<LogEntry> entries, List<List<Outcome>> byEntry) {
        SharedState state = this;
        for (LogEntry entry : entries) {
            List<Outcome> outcomes = new ArrayList<>();
            state = state.apply(entry, outcomes::add);
            byEntry.add(outcomes);
        }
        return state;
    }

    public Optional<Member> member(String name) {
        return Optional.ofNullable(members.get(name));
    }

    /** Returns whether this is the latest run of a member. */
    public boolean isCurrent(Author author) {
        return member(author.replica())
                .filter(member -> member.author().equals(author))
                .isPresent();
    }

    /** Returns the active parts, and the replaced ones that are still remembered. */
    public Stream<CommittedPart> knownParts() {
        return Stream.concat(table.parts().all().stream(), holdings.replacedParts());
    }

    /** Returns the active parts whose rows the other members would lose if this replica's disk went away. */
    public List<CommittedPart> partsOnlyOn(String replica) {
        return members.minus(replica).isEmpty() ? List.of() : partsLostWithout(replica);
    }

    /** Parts that nobody has even now are left out, since they would block the only way to have them given up. */
    List<CommittedPart> partsLostWithout(String replica) {
        return table.parts().all().stream()
                .filter(part -> !holdings.survivesWithout(part, replica) && holdings.survivesWithout(part, ""))
                .toList();
    }

    /** Returns the error of a run that is no longer its replica's latest. */
    public static PandoException replaced(String replica) {
        return new PandoException(
                ErrorCode.TABLE_IS_READ_ONLY,
                "Replica %s has been dropped, or started elsewhere. If it was dropped, SYSTEM RESTORE REPLICA joins it again"
                        .formatted(replica));
    }

    public static SharedState read(ByteReader in) {
        return new SharedState(
                LogPosition.read(in),
                TableState.read(in),
                TreePMap.from(in.readMap(in::readString, () -> Member.read(in))),
                Holdings.read(in),
                Losses.read(in),
                in.readBoolean(),
                in.readOptional(() -> Origin.read(in)));
    }

    public byte[] encode() {
        ByteWriter out = new ByteWriter();
        write(out);
        return out.toByteArray();
    }

    public void write(ByteWriter out) {
        position.write(out);
        table.write(out);
        out.writeMap(members, out::writeString, member -> member.write(out));
        holdings.write(out);
        losses.write(out);
        out.writeBoolean(isDropped);
        out.writeOptional(origin, restored -> restored.write(out));
    }
}
