package dev.pando.replicated.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.mergetree.internal.journal.Journal;
import dev.pando.replicated.internal.log.LogEntry;
import dev.pando.replicated.internal.state.SharedState;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** A replica's own copy of the log: its identity and a checkpoint, then the entries since. One thread uses it. */
final class ReplicaJournal implements AutoCloseable {
    private final Journal journal;
    private final ReplicaIdentity identity;
    private final SharedState replayed;

    private ReplicaJournal(Journal journal, ReplicaIdentity identity, SharedState replayed) {
        this.journal = journal;
        this.identity = identity;
        this.replayed = replayed;
    }

    static void create(TableEnvironment environment, ReplicaIdentity identity, SharedState state) {
        Journal.create(environment.seams().disk(), environment.directory(), checkpoint(identity, state));
    }

    static ReplicaJournal open(TableEnvironment environment) {
        AtomicReference<ReplicaIdentity> identity = new AtomicReference<>();
        AtomicReference<SharedState> state = new AtomicReference<>();
        Journal journal = Journal.open(environment.seams().disk(), environment.directory(), new Journal.Replay() {
            @Override
            public void checkpoint(ByteReader contents) {
                identity.set(ReplicaIdentity.read(contents));
                state.set(SharedState.read(contents));
            }

            @Override
            public void record(ByteReader contents) {
                state.set(requireNonNull(state.get())
                        .apply(LogEntry.decode(contents.readBytes(), environment.directory()), outcome -> {}));
            }
        });
        return new ReplicaJournal(journal, requireNonNull(identity.get()), requireNonNull(state.get()));
    }

    ReplicaIdentity identity() {
        return identity;
    }

    /** Returns the state as it was when the journal was opened. */
    SharedState replayed() {
        return replayed;
    }

    /** Adds entries, which lead to {@code state}. */
    void append(List<LogEntry> entries, SharedState state) {
        journal.append(entries.stream()
                .<Consumer<ByteWriter>>map(entry -> out -> out.writeBytes(entry.bytes()))
                .toList());
        journal.compactIfDue(checkpoint(identity, state));
    }

    @Override
    public void close() {
        journal.close();
    }

    private static Consumer<ByteWriter> checkpoint(ReplicaIdentity identity, SharedState state) {
        return out -> {
            identity.write(out);
            state.write(out);
        };
    }
}
