package dev.pando.replicated.internal.state;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.Transition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.pcollections.TreePMap;
import org.pcollections.TreePVector;

/** Applies one proposal to a state. Each action makes all its checks before it changes anything. */
final class Step {
    private final SharedState before;
    private final long index;
    private Proposal proposal;
    private TableState table;
    private TreePMap<String, Member> members;
    private Holdings holdings;
    private Losses losses;
    private boolean isDropped;
    private Optional<Origin> origin;
    private Optional<Transition> transition = Optional.empty();

    Step(SharedState before, Proposal proposal) {
        this.before = before;
        this.index = before.position().index();
        this.proposal = proposal;
        this.table = before.table();
        this.members = before.members();
        this.holdings = before.holdings();
        this.losses = before.losses();
        this.isDropped = before.isDropped();
        this.origin = before.origin();
    }

    Outcome take() {
        if (before.isCurrent(proposal.author())) {
            update(proposal.author().replica(), member -> member.heardAt(before.position()));
            if (proposal.action() instanceof Proposal.Fragment fragment) {
                // Outside the refusals: a whole that this version cannot read must stop the replica.
                collect(fragment).map(Proposal::decode).ifPresent(whole -> proposal = whole);
            }
        }
        try {
            act(proposal.author(), proposal.action());
            return new Outcome(proposal, index, transition, Optional.empty());
        } catch (PandoException refusal) {
            return new Outcome(proposal, index, Optional.empty(), Optional.of(refusal));
        }
    }

    SharedState state() {
        return new SharedState(before.position(), table, members, holdings, losses, isDropped, origin);
    }

    private void act(Author author, Proposal.Action action) {
        // The first three may come from a node that is no member.
        if (action instanceof Proposal.Start start) {
            start(author, start);
        } else if (action instanceof Proposal.Drop drop) {
            drop(drop.run());
        } else if (action instanceof Proposal.Barrier barrier) {
            if (barrier.asksForReports()) {
                members.minus(before.isCurrent(author) ? author.replica() : "")
                        .keySet()
                        .forEach(name -> update(name, member -> member.asked(index)));
            }
        } else if (!before.isCurrent(author)) {
            throw SharedState.replaced(author.replica());
        } else if (action instanceof Proposal.Commit commit) {
            commit(author.replica(), commit);
        } else if (action instanceof Proposal.Report report) {
            report(author.replica(), report);
        } else if (action instanceof Proposal.Evict evict) {
            if (before.member(evict.replica())
                    .filter(member -> member.latest().index() == evict.latest())
                    .isPresent()) {
                update(evict.replica(), Member::evicted);
                holdings = holdings.atEviction(audience());
            }
        } else if (action instanceof Proposal.Reclaim reclaim) {
            origin = Optional.of(origin.flatMap(restored -> restored.reclaiming(reclaim.part()))
                    .orElseThrow(() -> new PandoException(
                            ErrorCode.DUPLICATE_DATA_PART, "The table has had some rows of " + reclaim.part())));
        } else if (action instanceof Proposal.Leave) {
            requireNone(
                    before.partsOnlyOn(author.replica()),
                    ErrorCode.UNFINISHED,
                    "Let another replica fetch them, or drop the other replicas first");
            remove(author.replica());
        }
    }

    private Optional<byte[]> collect(Proposal.Fragment fragment) {
        String name = proposal.author().replica();
        TreePVector<byte[]> earlier = fragment.number() == 0
                ? TreePVector.empty()
                : requireNonNull(members.get(name)).fragments();
        TreePVector<byte[]> pieces =
                earlier.size() == fragment.number() ? earlier.plus(fragment.bytes()) : TreePVector.empty();
        boolean isWhole = pieces.size() == fragment.count();
        update(name, member -> member.withFragments(isWhole ? TreePVector.empty() : pieces));
        ByteWriter whole = new ByteWriter();
        pieces.stream().filter(piece -> isWhole).forEach(whole::write);
        return isWhole ? Optional.of(whole.toByteArray()) : Optional.empty();
    }

    private void commit(String author, Proposal.Commit commit) {
        Transition applied = table.apply(commit.change());
        // A run that has ended may have been wiped since it staged the parts.
        List<String> stagedOn = commit.stagedOn().stream()
                .filter(before::isCurrent)
                .map(Author::replica)
                .toList();
        holdings = holdings.after(applied, author, stagedOn, audience());
        table = commit.change() instanceof Change.Alter
                ? applied.state().forgetUnusedSchemas(holdings::replacedParts)
                : applied.state();
        transition = Optional.of(applied);
    }

    private void report(String author, Proposal.Report report) {
        update(author, member -> member.withProgress(report.progress()));
        holdings = holdings.after(report, author, audience());
        if (report.missing().stream().anyMatch(id -> before.holdings().isHeldBy(id, author))) {
            startCensus();
        }
        finishCensus();
    }

    private void start(Author author, Proposal.Start start) {
        String name = author.replica();
        Optional<Hash128> previous = before.member(name).map(Member::instance);
        if (isDropped) {
            throw new PandoException(ErrorCode.TABLE_IS_DROPPED, "Every replica of the table has been dropped");
        }
        if (before.isCurrent(author)) {
            return;
        }
        if (!previous.equals(start.expected())) {
            throw start.expected().equals(Optional.of(start.instance()))
                    ? SharedState.replaced(name)
                    : new PandoException(
                            ErrorCode.REPLICA_ALREADY_EXISTS, "Replica %s was just created elsewhere".formatted(name));
        }
        boolean isWiped =
                previous.filter(instance -> !instance.equals(start.instance())).isPresent();
        if (isWiped) {
            requireNone(
                    before.partsLostWithout(name),
                    ErrorCode.REPLICA_ALREADY_EXISTS,
                    "Start it with its data, or give them up with SYSTEM DROP REPLICA");
        }
        Member started = Member.started(author, start, before.position());
        // Whoever waits for this replica's report still waits for one of the new run.
        members = members.plus(
                name, started.asked(before.member(name).map(Member::askedAt).orElse(0L)));
        if (isWiped) {
            holdings = holdings.without(name, audience());
            startCensus();
        }
    }

    private void drop(Author run) {
        if (!before.isCurrent(run)) {
            throw new PandoException(
                    ErrorCode.TABLE_WAS_NOT_DROPPED,
                    "Replica %s has just been started or dropped".formatted(run.replica()));
        }
        remove(run.replica());
    }

    private void remove(String name) {
        members = members.minus(name);
        isDropped = members.isEmpty();
        holdings = holdings.without(name, audience());
        startCensus();
        finishCensus();
    }

    private void startCensus() {
        if (!withoutHolder().isEmpty()) {
            losses = losses.withCensusAt(index);
        }
    }

    /** Any member may have a part without having said so, even an evicted one, so all of them must have answered. */
    private void finishCensus() {
        long censusAt = losses.censusAt();
        if (censusAt == 0
                || isDropped
                || members.values().stream()
                        .anyMatch(member -> member.progress().toldThrough() < censusAt)) {
            return;
        }
        List<CommittedPart> lost = withoutHolder();
        List<CommittedPart> restored = new ArrayList<>();
        List<CommittedPart> gone = new ArrayList<>();
        for (CommittedPart part : lost) {
            holdings = holdings.salvage(part, restored, gone);
        }
        losses = losses.after(gone);
        if (!lost.isEmpty()) {
            transition = Optional.of(table.salvage(lost, restored, gone));
            table = transition.get().state();
        }
    }

    private List<CommittedPart> withoutHolder() {
        return table.parts().all().stream()
                .filter(part -> holdings.of(part.id()).holders().isEmpty())
                .toList();
    }

    private Audience audience() {
        return Audience.of(members.values());
    }

    private void update(String name, UnaryOperator<Member> change) {
        members = members.plus(name, change.apply(requireNonNull(members.get(name))));
    }

    private void requireNone(List<CommittedPart> parts, ErrorCode code, String advice) {
        if (!parts.isEmpty()) {
            throw new PandoException(
                    code,
                    "Replica %s has the only copy of %d parts, such as %s. %s"
                            .formatted(proposal.author().replica(), parts.size(), parts.get(0), advice));
        }
    }
}
