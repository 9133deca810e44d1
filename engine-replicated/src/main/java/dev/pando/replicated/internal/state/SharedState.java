package dev.pando.replicated.internal.state;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.replicated.internal.log.LogEntry;
import dev.pando.replicated.internal.log.LogPosition;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.pcollections.TreePMap;

/**
 * The result of applying a table's log up to some position.
 *
 * @param reportsAskedAt the last entry that asked every member to report once it serves it
 * @param isDropped whether the last member has left, after which nobody can join
 */
public record SharedState(
        LogPosition position,
        TableState table,
        TreePMap<String, Member> members,
        Holdings holdings,
        long reportsAskedAt,
        boolean isDropped) {
    /** Returns the only item of a log's first entry. */
    public static byte[] firstItem(TableState empty) {
        ByteWriter out = new ByteWriter();
        empty.write(out);
        return out.toByteArray();
    }

    public static SharedState first(LogEntry entry) {
        return new SharedState(
                entry.position(),
                TableState.read(new ByteReader(entry.items().get(0))),
                TreePMap.empty(),
                Holdings.NONE,
                0,
                false);
    }

    /** Applies the next entry, and tells {@code outcomes} what came of each item. A refused item changes nothing. */
    public SharedState apply(LogEntry entry, Consumer<Outcome> outcomes) {
        SharedState state = new SharedState(entry.position(), table, members, holdings, reportsAskedAt, isDropped);
        long index = entry.position().index();
        for (byte[] item : entry.items()) {
            Proposal proposal = Proposal.decode(item);
            Outcome outcome;
            try {
                Optional<Transition> transition = state.transitionOf(proposal);
                state = transition.isPresent()
                        ? state.commit(proposal, transition.get())
                        : state.applyToMembers(proposal);
                outcome = new Outcome(proposal, index, transition, Optional.empty());
            } catch (PandoException refusal) {
                outcome = new Outcome(proposal, index, Optional.empty(), Optional.of(refusal));
            }
            outcomes.accept(outcome);
        }
        return state;
    }

    /** Returns whether this is the latest run of a member. */
    public boolean isCurrent(Author author) {
        Member member = members.get(author.replica());
        return member != null && member.author().equals(author);
    }

    /** Returns the active parts whose rows the other members would lose if this replica's disk went away. */
    public List<CommittedPart> partsOnlyOn(String replica) {
        return members.minus(replica).isEmpty() ? List.of() : partsLostWithout(replica);
    }

    private List<CommittedPart> partsLostWithout(String replica) {
        return table.parts().all().stream()
                .filter(part -> !holdings.survivesWithout(part, replica))
                .toList();
    }

    private Optional<Transition> transitionOf(Proposal proposal) {
        if (!(proposal.action() instanceof Proposal.Start) && !isCurrent(proposal.author())) {
            throw replaced(proposal.author().replica());
        }
        return proposal.action() instanceof Proposal.Commit commit
                ? Optional.of(table.apply(commit.change()))
                : Optional.empty();
    }

    private SharedState commit(Proposal proposal, Transition transition) {
        Holdings held = holdings.after(transition, proposal.author().replica(), members.keySet());
        boolean isAlter =
                transition.state().definition().version() != table.definition().version();
        TableState next = isAlter ? transition.state().forgetUnusedSchemas(held::replacedParts) : transition.state();
        return new SharedState(position, next, members, held, reportsAskedAt, isDropped);
    }

    private SharedState applyToMembers(Proposal proposal) {
        String name = proposal.author().replica();
        if (proposal.action() instanceof Proposal.Start start) {
            return start(proposal.author(), start);
        }
        if (proposal.action() instanceof Proposal.Report report) {
            Member member = requireNonNull(members.get(name));
            Member reported = new Member(member.author(), member.instance(), member.address(), report.servedThrough());
            return withMembers(
                    members.plus(name, reported), holdings.withHolder(name, report.held(), members.keySet()));
        }
        if (proposal.action() instanceof Proposal.Barrier barrier) {
            return new SharedState(
                    position,
                    table,
                    members,
                    holdings,
                    barrier.asksForReports() ? position.index() : reportsAskedAt,
                    isDropped);
        }
        requireNone(
                partsOnlyOn(name),
                ErrorCode.UNFINISHED,
                name,
                "Let another replica fetch them, or drop the other replicas first");
        return withMembers(
                members.minus(name),
                holdings.withoutHolder(name, members.minus(name).keySet()));
    }

    private SharedState start(Author author, Proposal.Start start) {
        String name = author.replica();
        Optional<Hash128> previous = Optional.ofNullable(members.get(name)).map(Member::instance);
        if (isDropped) {
            throw new PandoException(ErrorCode.TABLE_IS_DROPPED, "Every replica of the table has been dropped");
        }
        if (!previous.equals(start.expected())) {
            throw start.expected().equals(Optional.of(start.instance()))
                    ? replaced(name)
                    : new PandoException(
                            ErrorCode.REPLICA_ALREADY_EXISTS, "Replica %s was just created elsewhere".formatted(name));
        }
        TreePMap<String, Member> started = members.plus(name, new Member(author, start.instance(), start.address(), 0));
        if (previous.filter(instance -> !instance.equals(start.instance())).isEmpty()) {
            return withMembers(started, holdings);
        }
        requireNone(
                partsLostWithout(name),
                ErrorCode.REPLICA_ALREADY_EXISTS,
                name,
                "Start it with its data, or use another name");
        return withMembers(started, holdings.withoutHolder(name, started.keySet()));
    }

    private SharedState withMembers(TreePMap<String, Member> newMembers, Holdings newHoldings) {
        return new SharedState(position, table, newMembers, newHoldings, reportsAskedAt, newMembers.isEmpty());
    }

    private static void requireNone(List<CommittedPart> parts, ErrorCode code, String replica, String advice) {
        if (!parts.isEmpty()) {
            throw new PandoException(
                    code,
                    "Replica %s has the only copy of %d parts, such as %s. %s"
                            .formatted(replica, parts.size(), parts.get(0), advice));
        }
    }

    /** Returns the error of a run that is no longer its replica's latest. */
    public static PandoException replaced(String replica) {
        return new PandoException(
                ErrorCode.TABLE_IS_READ_ONLY, "Replica %s has been dropped, or started elsewhere".formatted(replica));
    }

    public static SharedState read(ByteReader in) {
        return new SharedState(
                LogPosition.read(in),
                TableState.read(in),
                TreePMap.from(in.readMap(in::readString, () -> Member.read(in))),
                Holdings.read(in),
                in.readVarLong(),
                in.readBoolean());
    }

    public void write(ByteWriter out) {
        position.write(out);
        table.write(out);
        out.writeMap(members, out::writeString, member -> member.write(out));
        holdings.write(out);
        out.writeVarLong(reportsAskedAt);
        out.writeBoolean(isDropped);
    }
}
