package dev.pando.replicated.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DiskReserve;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.mergetree.internal.journal.Journal;
import dev.pando.replicated.internal.log.LogEntry;
import dev.pando.replicated.internal.state.SharedState;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A replica's own copy of the log: its identity and a checkpoint, then the entries since. A clean stop adds the parts
 * that the replica has shown and not reported. One thread uses it at a time.
 */
final class ReplicaJournal implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ReplicaJournal.class);

    private static final int RESERVE_BYTES = 64 * 1024;

    /** In entries. Refilling at once would take back the room that the next few need. */
    private static final int REFILL_INTERVAL = 16;

    private final Journal journal;
    private final DiskReserve reserve;
    private final Contents replayed;

    /** What a journal held when it was opened. */
    static final class Contents implements Journal.Replay {
        private final Path source;
        private @Nullable ReplicaIdentity identity;
        private @Nullable SharedState state;
        private List<Hash128> shown = List.of();

        private Contents(Path source) {
            this.source = source;
        }

        @Override
        public void checkpoint(ByteReader contents) {
            identity = ReplicaIdentity.read(contents);
            state = SharedState.read(contents);
        }

        @Override
        public void record(ByteReader contents) {
            if (contents.readBoolean()) {
                state = state().apply(LogEntry.decode(contents.readBytes(), source), outcome -> {});
            } else {
                shown = contents.readList(() -> Hash128.read(contents));
            }
        }

        ReplicaIdentity identity() {
            return requireNonNull(identity);
        }

        SharedState state() {
            return requireNonNull(state);
        }

        List<Hash128> shown() {
            return shown;
        }
    }

    ReplicaJournal(TableEnvironment environment) {
        this.replayed = new Contents(environment.directory());
        this.journal = Journal.open(environment.seams().disk(), environment.directory(), replayed);
        this.reserve = new DiskReserve(environment.seams(), environment.directory(), RESERVE_BYTES);
        reserve.fillIfPossible();
    }

    static void create(TableEnvironment environment, ReplicaIdentity identity, SharedState state) {
        Journal.create(environment.seams().disk(), environment.directory(), checkpoint(identity, state));
    }

    Contents replayed() {
        return replayed;
    }

    /** Adds entries, which lead to {@code state}.
     *
     * @param mayUseReserve whether they may be on the way to a drop, which must work on a full disk */
    void append(List<LogEntry> entries, SharedState state, boolean mayUseReserve) {
        List<Consumer<ByteWriter>> records = entries.stream()
                .<Consumer<ByteWriter>>map(entry -> out -> {
                    out.writeBoolean(true);
                    out.writeBytes(entry.bytes());
                })
                .toList();
        if (mayUseReserve) {
            reserve.spendOn(() -> {
                journal.append(records);
                return records;
            });
        } else {
            journal.append(records);
        }
        if (entries.get(0).position().index() % REFILL_INTERVAL == 0) {
            reserve.fillIfPossible();
        }
        journal.compactIfDue(checkpoint(replayed.identity(), state));
    }

    void replaceBy(SharedState state) {
        journal.compact(checkpoint(replayed.identity(), state));
    }

    void noteShown(List<Hash128> ids) {
        try {
            if (!ids.isEmpty()) {
                journal.append(List.of(out -> {
                    out.writeBoolean(false);
                    out.writeList(ids, id -> id.write(out));
                }));
            }
        } catch (PandoException e) {
            LOG.debug("Should one of the latest parts go missing now, the next run takes that for lag", e);
        }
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
