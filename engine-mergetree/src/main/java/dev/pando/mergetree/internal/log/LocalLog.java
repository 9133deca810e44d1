package dev.pando.mergetree.internal.log;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.file.DiskReserve;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.mergetree.internal.journal.Journal;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.ChangeCodec;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.store.DamagedParts;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.mergetree.internal.store.TableView;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MergeTree's log: a journal of changes. Changes that arrive while one sync is under way share the next. */
public final class LocalLog implements TableLog {
    /** Enough for several tries at recording a drop, since other writers compete for the room that is given up. */
    private static final int RESERVE_BYTES = 32 * 1024;

    private final PartStore store;
    private final DiskReserve reserve;
    private final DamagedParts damaged;
    private final Journal journal;
    /** Held from taking the waiting changes until their view is published. */
    private final Monitor writer;

    private final Monitor queue;
    private final List<Pending> waiting = new ArrayList<>();
    private TableState state;

    /** A change and, once some thread has written it, what came of it. */
    private static final class Pending {
        private final Change change;
        private @Nullable Transition transition;
        private @Nullable PandoException failure;

        private Pending(Change change) {
            this.change = change;
        }
    }

    private LocalLog(TableRuntime runtime, Journal journal, TableState state, DamagedParts damaged) {
        this.reserve = new DiskReserve(runtime.seams(), runtime.environment().directory(), RESERVE_BYTES);
        this.damaged = damaged;
        this.store = runtime.store();
        this.journal = journal;
        this.writer = runtime.seams().scheduler().newMonitor();
        this.queue = runtime.seams().scheduler().newMonitor();
        this.state = state;
    }

    public static void create(TableEnvironment environment, TableState empty) {
        Journal.create(environment.seams().disk(), environment.directory(), empty::write);
    }

    /** Reads the journal, publishes its state, and deletes the parts that it does not name. */
    public static LocalLog open(TableRuntime runtime) {
        AtomicReference<TableState> replayed = new AtomicReference<>();
        Journal journal =
                Journal.open(runtime.seams().disk(), runtime.environment().directory(), new Journal.Replay() {
                    @Override
                    public void checkpoint(ByteReader contents) {
                        replayed.set(TableState.read(contents));
                    }

                    @Override
                    public void record(ByteReader contents) {
                        replayed.set(apply(requireNonNull(replayed.get()), ChangeCodec.read(contents))
                                .state());
                    }
                });
        TableState state = requireNonNull(replayed.get());
        PartStore store = runtime.store();
        DamagedParts damaged = new DamagedParts(
                state.parts().all(),
                store,
                runtime.operations(),
                runtime.seams().disk());
        store.publish(
                new TableView(state, state.parts(), damaged.describe()),
                ids(state.parts().all()),
                List.of());
        List<Hash128> unnamed =
                store.idsOnDisk().stream().filter(id -> !store.isAdopted(id)).toList();
        if (!unnamed.isEmpty()) {
            // The journal's last record may have outlived its process without a sync; it must outlast its sources.
            journal.sync();
            unnamed.forEach(store::discardUnlessAdopted);
        }
        return new LocalLog(runtime, journal, state, damaged);
    }

    @Override
    public Transition append(Change change) {
        if (makesRoom(change)) {
            Transition transition = reserve.spendOn(() -> write(change));
            reserve.fillIfPossible();
            return transition;
        }
        store.checkOpen();
        reserve.fill();
        return write(change);
    }

    private static boolean makesRoom(Change change) {
        return change instanceof Change.DropParts
                || change instanceof Change.RemoveParts
                || change instanceof Change.KillMutation;
    }

    private Transition write(Change change) {
        Pending pending = new Pending(change);
        queue.run(() -> waiting.add(pending));
        writer.run(() -> {
            if (pending.transition == null && pending.failure == null) {
                writeWaiting();
            }
        });
        if (pending.failure != null) {
            throw pending.failure;
        }
        return requireNonNull(pending.transition);
    }

    @Override
    public void close() {
        writer.run(journal::close);
    }

    private void writeWaiting() {
        List<Pending> batch = new ArrayList<>();
        queue.run(() -> {
            batch.addAll(waiting);
            waiting.clear();
        });
        TableState next = state;
        for (Pending pending : batch) {
            try {
                store.checkOpen();
                pending.transition = apply(next, pending.change);
                next = pending.transition.state();
            } catch (RuntimeException e) {
                pending.failure = Failures.asError(e);
            }
        }
        List<Pending> accepted =
                batch.stream().filter(pending -> pending.failure == null).toList();
        if (accepted.isEmpty()) {
            return;
        }
        // Until the view is published, even an Error must not let a waiter take its change for committed, or for lost.
        PandoException interrupted =
                new PandoException(ErrorCode.UNKNOWN_STATUS_OF_INSERT, "The thread that wrote the change failed");
        accepted.forEach(pending -> pending.failure = interrupted);
        try {
            journal.append(accepted.stream()
                    .<Consumer<ByteWriter>>map(pending -> out -> ChangeCodec.write(out, pending.change))
                    .toList());
        } catch (PandoException e) {
            accepted.forEach(pending -> pending.failure = e);
            return;
        }
        state = next;
        publish(accepted.stream()
                .map(pending -> requireNonNull(pending.transition))
                .toList());
        accepted.forEach(pending -> pending.failure = null);
        journal.compactIfDue(state::write);
    }

    private void publish(List<Transition> transitions) {
        List<Hash128> adopted = new ArrayList<>();
        List<Hash128> released = new ArrayList<>();
        for (Transition transition : transitions) {
            if (!transition.keepsFiles()) {
                adopted.addAll(ids(transition.added()));
                released.addAll(ids(transition.removed()));
            }
        }
        damaged.forget(released);
        store.publish(new TableView(state, state.parts(), damaged.describe()), adopted, released);
        store.notifyListeners();
    }

    private static Transition apply(TableState state, Change change) {
        Transition transition = state.apply(change);
        return change instanceof Change.Alter
                ? transition.withState(transition.state().forgetUnusedSchemas(Stream::empty))
                : transition;
    }

    private static List<Hash128> ids(List<CommittedPart> parts) {
        return parts.stream().map(CommittedPart::id).toList();
    }
}
