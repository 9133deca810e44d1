package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.mergetree.internal.store.TableView;
import dev.pando.replicated.internal.exchange.PartSender;
import dev.pando.replicated.internal.exchange.Peers;
import dev.pando.replicated.internal.state.Author;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.Outcome;
import dev.pando.replicated.internal.state.Proposal;
import java.io.DataInputStream;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Inserts that must be on several replicas. The parts are staged on enough of them before the append, so an insert that
 * fails before that leaves nothing, and one that is in the log survives the loss of its writer.
 */
final class Quorum {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(10);
    private static final Duration LONGEST_ANSWER = Duration.ofSeconds(1);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(20);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private final Run run;
    private final Presence presence;
    private final PartSender sender;
    private final Monitor monitor;
    private final TreeSet<Long> openAttempts = new TreeSet<>();
    private long attempts;

    /** When each replica last failed to help, so that one which hangs is asked last. */
    private final Map<String, Long> failedAtNanos = new ConcurrentHashMap<>();

    Quorum(Run run, Presence presence, PartSender sender) {
        this.run = run;
        this.presence = presence;
        this.sender = sender;
        this.monitor = run.runtime().seams().scheduler().newMonitor();
    }

    int required(QueryContext context) {
        return context.get(ReplicaSettings.INSERT_QUORUM)
                .orElse(run.state().members().size() / 2 + 1);
    }

    /** Returns how many replicas are running, this one included. */
    int countLive() {
        return 1 + presence.readActive(run.others()).size();
    }

    /** Returns the number of the oldest insert that may still commit. */
    long openAttempt() {
        return monitor.call(() -> openAttempts.isEmpty() ? attempts : openAttempts.first());
    }

    /** Returns whether peers may be keeping staged parts for an insert that is over. */
    boolean hasEndedUnreported() {
        return run.state()
                .member(run.identity().name())
                .filter(self -> self.progress().openAttempt() < openAttempt())
                .isPresent();
    }

    /** Stages, commits through {@code append}, and waits until a quorum serves the rows, even if they were duplicates. */
    Transition commit(Change insert, QueryContext context, Function<Proposal.Commit, Outcome> append) {
        Deadline deadline = run.runtime()
                .seams()
                .clock()
                .deadline(Duration.ofMillis(context.get(ReplicaSettings.INSERT_QUORUM_TIMEOUT_MILLIS)));
        int required = required(context);
        StagedParts.Attempt attempt = monitor.call(() -> {
            openAttempts.add(attempts);
            return new StagedParts.Attempt(
                    run.author().epoch(), attempts++, run.state().position().index());
        });
        Outcome outcome;
        try {
            outcome = append.apply(
                    new Proposal.Commit(insert, stage(insert.written(), attempt, required - 1, deadline, context)));
        } finally {
            monitor.run(() -> openAttempts.remove(attempt.number()));
        }
        Transition transition = outcome.transition().orElseThrow();
        List<PartName> names = holdersOfRows(insert, transition);
        Consumer<ByteWriter> request = out -> {
            out.writeVarLong(outcome.index());
            out.writeList(names, name -> name.write(out));
        };
        try {
            gather(required, () -> run.state().members().values(), deadline, context, member -> {
                if (!run.ask(member, Peers.Question.SERVES, request, LONGEST_SILENCE, DataInputStream::readBoolean)) {
                    throw new PandoException(ErrorCode.TIMEOUT_EXCEEDED, "it does not serve the rows yet");
                }
                return member.author();
            });
        } catch (PandoException e) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_STATUS_OF_INSERT,
                    "The insert is committed, but has no quorum yet; repeat it. " + e.reason(),
                    e);
        }
        return transition;
    }

    /** Answers another replica, or this one, that waits for a quorum. */
    boolean serves(ByteReader request) {
        long index = request.readVarLong();
        List<PartName> names = request.readList(() -> PartName.read(request));
        PartStore store = run.runtime().store();
        return store.await(
                // Only a view that is published after the entry is applied can have it.
                view -> run.inventory().publishedIndex() >= index
                        && names.stream().allMatch(name -> isServed(name, store.view())),
                run.runtime().seams().clock().deadline(LONGEST_ANSWER));
    }

    private List<Author> stage(
            List<WrittenPart> parts, StagedParts.Attempt attempt, int peers, Deadline deadline, QueryContext context) {
        Registration offer = sender.offerUncommitted(parts);
        try (offer) {
            return gather(
                    peers,
                    run::others,
                    deadline,
                    context,
                    peer -> run.ask(
                            peer,
                            Peers.Question.STAGE,
                            out -> StagedParts.writeRequest(out, run.identity().name(), attempt, parts),
                            Collections.min(List.of(
                                    LONGEST_SILENCE, deadline.remaining().plus(LONGEST_ANSWER))),
                            reply -> new Author(peer.name(), reply.readLong())));
        } catch (PandoException e) {
            // The code is ClickHouse's for a quorum that does not come, though here it is certain that nothing is
            // stored.
            parts.forEach(part -> run.runtime().store().discardUnlessAdopted(part.id()));
            throw e.code() == ErrorCode.TIMEOUT_EXCEEDED
                    ? new PandoException(
                            ErrorCode.UNKNOWN_STATUS_OF_INSERT,
                            "Nothing was written, for want of a quorum; repeat the insert. " + e.reason(),
                            e)
                    : e;
        }
    }

    /** Asks as many replicas at once as are still needed, and others in place of those that fail. */
    private List<Author> gather(
            int needed,
            Supplier<Collection<Member>> candidates,
            Deadline deadline,
            QueryContext context,
            Function<Member, Author> ask) {
        Seams seams = run.runtime().seams();
        Map<String, Author> done = new ConcurrentHashMap<>();
        Map<String, String> reasons = new ConcurrentHashMap<>();
        Duration pause = FIRST_PAUSE;
        for (boolean isRetry = false; done.size() < needed; isRetry = true) {
            context.checkNotCancelled();
            run.runtime().store().checkOpen();
            if (isRetry && deadline.hasPassed()) {
                throw new PandoException(
                        ErrorCode.TIMEOUT_EXCEEDED,
                        "%d more replicas were needed after insert_quorum_timeout %s"
                                .formatted(needed - done.size(), new TreeMap<>(reasons)));
            }
            if (isRetry) {
                seams.scheduler().sleep(Collections.min(List.of(pause, deadline.remaining())));
                pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
            }
            Map<String, Long> failedAt = new HashMap<>(failedAtNanos);
            List<Member> asked = candidates.get().stream()
                    .filter(member -> !done.containsKey(member.name()))
                    .sorted(Comparator.comparing(
                                    (Member member) -> failedAt.getOrDefault(member.name(), Long.MIN_VALUE))
                            .thenComparing(member -> !presence.isActive(member)))
                    .limit((long) needed - done.size())
                    .toList();
            new Workers(seams.scheduler(), asked.size()).forEach(asked.size(), i -> {
                Member member = asked.get(i);
                try {
                    done.put(member.name(), ask.apply(member));
                    failedAtNanos.remove(member.name());
                } catch (PandoException e) {
                    failedAtNanos.put(member.name(), seams.clock().nanoTime());
                    reasons.put(member.name(), e.reason());
                }
            });
        }
        return List.copyOf(new TreeMap<>(done).values());
    }

    /** The first copy of a duplicate may be in any part of its partition. */
    private static List<PartName> holdersOfRows(Change insert, Transition transition) {
        Set<String> fresh =
                transition.added().stream().map(CommittedPart::partitionId).collect(Collectors.toSet());
        Stream<CommittedPart> earlier = insert.written().stream()
                .filter(part -> !fresh.contains(part.partitionId()))
                .flatMap(part -> transition.state().parts().inPartition(part.partitionId()).stream());
        return Stream.concat(transition.added().stream(), earlier)
                .map(CommittedPart::partName)
                .toList();
    }

    private static boolean isServed(PartName name, TableView view) {
        return view.state().parts().covering(name).isEmpty()
                || view.served()
                        .covering(name)
                        .filter(part -> part.partName().maxBlock() >= name.maxBlock())
                        .isPresent();
    }
}
