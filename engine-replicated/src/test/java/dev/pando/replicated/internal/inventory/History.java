package dev.pando.replicated.internal.inventory;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.replicated.internal.log.LogEntry;
import dev.pando.replicated.internal.log.LogPosition;
import dev.pando.replicated.internal.state.Author;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.Outcome;
import dev.pando.replicated.internal.state.Progress;
import dev.pando.replicated.internal.state.Proposal;
import dev.pando.replicated.internal.state.SharedState;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A table's log, written by hand, and the state that it leads to. */
final class History {
    private final Map<String, Author> authors = new HashMap<>();
    private SharedState state;
    private long ids;

    History(String... replicas) {
        TableDefinition definition =
                TableDefinition.builder("ReplicatedMergeTree", ZoneOffset.UTC).build();
        TableState empty = TableState.empty(new SchemaHistory.Version(definition, Instant.EPOCH), true);
        state = SharedState.first(new LogPosition(0, newId()), empty);
        Stream.of(replicas).forEach(replica -> start(replica, Optional.empty()).orThrow());
    }

    SharedState state() {
        return state;
    }

    Author author(String replica) {
        return authors.get(replica);
    }

    /** Starts a replica in a new directory. */
    Outcome start(String replica, Optional<Hash128> expected) {
        Author author = new Author(replica, ++ids);
        Outcome outcome = propose(author, new Proposal.Start(newId(), expected, Optional.empty(), Member.FORMAT_LEVEL));
        if (outcome.refusal().isEmpty()) {
            authors.put(replica, author);
        }
        return outcome;
    }

    Outcome takeOver(String replica) {
        return start(replica, Optional.of(state.members().get(replica).instance()));
    }

    Outcome leave(String replica) {
        return propose(author(replica), new Proposal.Leave());
    }

    List<CommittedPart> insert(String replica, String... partitions) {
        return commit(
                replica,
                new Change.AddParts(
                        Stream.of(partitions)
                                .map(partition -> files(partition, 1))
                                .toList(),
                        Optional.empty(),
                        Optional.empty(),
                        Instant.EPOCH));
    }

    CommittedPart merge(String replica, CommittedPart... sources) {
        WrittenPart result = files(
                sources[0].partitionId(),
                Stream.of(sources).mapToLong(CommittedPart::rows).sum());
        return commit(
                        replica,
                        new Change.Merge(
                                Stream.of(sources).map(CommittedPart::partName).toList(),
                                MergeOptions.NONE,
                                Optional.of(result)))
                .get(0);
    }

    List<CommittedPart> commit(String replica, Change change) {
        return propose(author(replica), new Proposal.Commit(change))
                .orThrow()
                .transition()
                .orElseThrow()
                .added();
    }

    void report(String replica, CommittedPart... parts) {
        propose(
                        author(replica),
                        new Proposal.Report(
                                Stream.of(parts).map(CommittedPart::id).toList(),
                                List.of(),
                                List.of(),
                                new Progress(0, 0, 0)))
                .orThrow();
    }

    /** Every step goes on from a checkpoint, so that each test also shows that checkpoints lose nothing. */
    Outcome propose(Author author, Proposal.Action action) {
        List<Outcome> outcomes = new ArrayList<>();
        ByteWriter checkpoint = new ByteWriter();
        state.apply(LogEntry.after(state.position(), 0, List.of(new Proposal(author, action).encode())), outcomes::add)
                .write(checkpoint);
        state = SharedState.read(new ByteReader(checkpoint.toByteArray()));
        return outcomes.get(0);
    }

    private WrittenPart files(String partition, long rows) {
        return new WrittenPart(newId(), partition, 0, rows, 100, newId());
    }

    private Hash128 newId() {
        return new Hash128(0, ++ids);
    }

    void replace(String replica, String partition) {
        commit(
                replica,
                new Change.ImportParts(List.of(files(partition, 1)), List.of(partition), false, Optional.empty()));
    }
}
