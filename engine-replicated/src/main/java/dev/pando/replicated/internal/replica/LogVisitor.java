package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.replicated.internal.log.Checkpoint;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.log.LogClient;
import dev.pando.replicated.internal.log.LogEntry;
import dev.pando.replicated.internal.log.LogMachine;
import dev.pando.replicated.internal.log.LogPath;
import dev.pando.replicated.internal.log.LogPosition;
import dev.pando.replicated.internal.state.Author;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.Outcome;
import dev.pando.replicated.internal.state.Proposal;
import dev.pando.replicated.internal.state.SharedState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a table's log, and proposes to it, for a node that is no member. */
public record LogVisitor(SharedServices node, KeeperLog log) {
    public SharedState read() {
        SharedState state = decode(log.checkpoints().readLatest());
        while (true) {
            KeeperLog.Reading reading = log.readAfter(state.position(), KeeperLog.READ_BATCH, Optional.empty());
            if (reading.isTrimmed()) {
                SharedState later = decode(log.checkpoints().readLatest());
                if (later.position().index() <= state.position().index()) {
                    throw log.lostHistory(
                            "entry %d is missing".formatted(state.position().index() + 1));
                }
                state = later;
            }
            for (LogEntry entry : reading.entries()) {
                state = state.apply(entry, outcome -> {});
            }
            if (!reading.isTrimmed() && reading.entries().size() < KeeperLog.READ_BATCH) {
                return state;
            }
        }
    }

    /** Runs SYSTEM DROP REPLICA. Returns false if the table has no such replica. */
    public boolean dropReplica(String name) {
        // The proposal is also what makes the state current, since a read alone may be stale.
        SharedState state = propose(new Proposal.Barrier(true));
        Optional<Member> member = state.member(name);
        if (member.isEmpty()) {
            return false;
        }
        if (!Presence.readActive(node.keeper(), log, List.of(member.get())).isEmpty()) {
            throw new PandoException(
                    ErrorCode.TABLE_WAS_NOT_DROPPED,
                    "Replica %s of %s is running. Use DROP TABLE there, or stop it first".formatted(name, log.path()));
        }
        if (propose(new Proposal.Drop(member.get().author())).isDropped()) {
            new LogPath(node.keeper(), log.path()).destroy(log);
        }
        return true;
    }

    /** Returns the state after a proposal that took effect. */
    SharedState propose(Proposal.Action action) {
        Machine machine = new Machine(read());
        try (LogClient<Outcome> client = new LogClient<>(log, machine, node.seams(), node.logPool())) {
            client.submit(new Proposal(new Author("", 0), action).encode())
                    .await()
                    .orThrow();
        }
        return machine.state;
    }

    private static SharedState decode(Checkpoint checkpoint) {
        return SharedState.read(new ByteReader(checkpoint.state()));
    }

    private static final class Machine implements LogMachine<Outcome> {
        private volatile SharedState state;

        Machine(SharedState state) {
            this.state = state;
        }

        @Override
        public LogPosition position() {
            return state.position();
        }

        @Override
        public List<List<Outcome>> accept(List<LogEntry> entries) {
            List<List<Outcome>> byEntry = new ArrayList<>();
            state = state.applyAll(entries, byEntry);
            return byEntry;
        }

        @Override
        public void jumpTo(Checkpoint checkpoint) {
            state = decode(checkpoint);
        }
    }
}
