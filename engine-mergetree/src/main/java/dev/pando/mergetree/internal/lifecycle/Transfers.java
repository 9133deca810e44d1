package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.setting.Settings;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.TableState;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a table's commands one at a time, and sees to it that an interrupted one is finished or undone first. */
final class Transfers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Transfers.class);

    private final OpenTable table;
    private final DetachedParts detached;
    private final Disk disk;
    private final Path intentFile;
    private final Monitor monitor;
    private final Job recovery;
    private volatile Function<String, Optional<OpenTable>> neighbours = id -> Optional.empty();

    Transfers(OpenTable table, DetachedParts detached) {
        this.table = table;
        this.detached = detached;
        this.disk = table.disk();
        this.intentFile = table.directory().resolve(Intent.FILE_NAME);
        this.monitor = table.runtime().seams().scheduler().newMonitor();
        this.recovery = table.runtime().pool().newJob("finish moving parts", () -> exclusively(() -> {}));
    }

    /** Takes the way to find the node's open tables by id. */
    void setNeighbours(Function<String, Optional<OpenTable>> lookup) {
        neighbours = lookup;
    }

    /** Settles an interrupted command: at once if the caller {@code waits} and that succeeds, or else in the background. */
    void recover(boolean waits) {
        if (!disk.exists(intentFile)) {
            return;
        }
        if (waits) {
            try {
                exclusively(() -> {});
                return;
            } catch (PandoException e) {
                LOG.warn("Cannot settle {} yet", intentFile, e);
            }
        }
        recovery.trigger();
    }

    void exclusively(Runnable command) {
        Registration lock = lock();
        try (lock) {
            command.run();
        }
    }

    /** Keeps other commands out until the result is closed, which is done once and on the same thread. */
    Registration lock() {
        monitor.lock();
        try {
            table.runtime().store().checkOpen();
            if (disk.exists(intentFile)) {
                settleInterrupted();
            }
            return monitor::unlock;
        } catch (RuntimeException | Error e) {
            monitor.unlock();
            throw e;
        }
    }

    /** Runs the work of a command that is {@linkplain #exclusively exclusive}, and has its files follow the outcome. */
    void run(Intent.Kind kind, List<PartName> attached, Optional<OpenTable> destination, Consumer<Intent> work) {
        Intent intent = new Intent(
                Hash128.random(table.runtime().seams().scheduler()),
                kind,
                attached,
                destination.map(OpenTable::id).orElse(""));
        try {
            DurableFiles.replace(disk, intentFile, intent.encode());
            work.accept(intent);
        } catch (RuntimeException | Error e) {
            if (e instanceof PandoException known && known.code() != ErrorCode.UNKNOWN_STATUS_OF_INSERT) {
                trySettle(intent, destination).ifPresent(e::addSuppressed);
            } else {
                recovery.trigger();
            }
            throw e;
        }
        trySettle(intent, destination).ifPresent(failure -> {
            throw new PandoException(
                    ErrorCode.UNFINISHED,
                    "The %s is committed, and its files will follow when they can: %s"
                            .formatted(kind, failure.reason()),
                    failure);
        });
    }

    /** Waits for a command that is running, since whoever opens the table next takes its intent for abandoned. */
    @Override
    public void close() {
        recovery.close();
        monitor.run(() -> {});
    }

    private Optional<PandoException> trySettle(Intent intent, Optional<OpenTable> destination) {
        try {
            settle(intent, destination);
            return Optional.empty();
        } catch (PandoException e) {
            recovery.trigger();
            return Optional.of(e);
        }
    }

    private void settleInterrupted() {
        try {
            Intent intent = Intent.decode(DurableFiles.read(disk, intentFile), intentFile);
            table.resolveDoubts();
            Optional<OpenTable> destination = isHalfMoved(intent) ? findDestination(intent) : Optional.empty();
            destination.ifPresent(OpenTable::resolveDoubts);
            settle(intent, destination);
        } catch (PandoException e) {
            throw e.withContext("An earlier command on the parts of %s was interrupted, and cannot be settled yet"
                    .formatted(table.name()));
        }
    }

    /** Returns nothing if the destination has been dropped. */
    private Optional<OpenTable> findDestination(Intent intent) {
        Optional<OpenTable> destination = neighbours.apply(intent.destination());
        Path directory = table.directory().resolveSibling(intent.destination());
        if (destination.isEmpty() && disk.exists(directory)) {
            throw new PandoException(
                    ErrorCode.UNFINISHED,
                    "Only the table in %s knows whether the parts reached it; attach or drop that table"
                            .formatted(directory));
        }
        return destination;
    }

    /** Brings the files into line with the receipts, of which none is in doubt. Any step may be repeated. */
    private void settle(Intent intent, Optional<OpenTable> destination) {
        boolean isCommitted = table.state().hasReceipt(intent.ticket());
        if (isCommitted && intent.kind() == Intent.Kind.ATTACH) {
            detached.delete(intent.attached());
        } else if (isCommitted && intent.kind() == Intent.Kind.DETACH) {
            detached.publishStaged(intent.ticket());
        } else if (isHalfMoved(intent)) {
            settleMove(intent, destination);
        }
        detached.deleteStaged(intent.ticket());
        disk.delete(intentFile);
        disk.syncDirectory(table.directory());
        forget(table, intent.ticket(), intent.returnReceipt());
        destination.ifPresent(other -> forget(other, intent.arrivalReceipt()));
    }

    private boolean isHalfMoved(Intent intent) {
        TableState state = table.state();
        return intent.kind() == Intent.Kind.MOVE
                && state.hasReceipt(intent.ticket())
                && !state.hasReceipt(intent.returnReceipt());
    }

    private void settleMove(Intent intent, Optional<OpenTable> destination) {
        if (destination.isEmpty()) {
            // The rows may have been dropped with the destination or may never have reached it, so the user decides.
            LOG.warn("The destination of an interrupted MOVE from {} is gone; the parts are detached", table.name());
            detached.publishStaged(intent.ticket());
        } else if (!destination.get().state().hasReceipt(intent.arrivalReceipt())) {
            Seams seams = table.runtime().seams();
            QueryContext context = new QueryContext(
                    Settings.NONE,
                    table.name().database(),
                    table.state().definition().zone(),
                    seams.clock().now(),
                    seams.scheduler());
            try (Arrival arrival = new Arrival(table, context)) {
                detached.staged(intent.ticket()).forEach(part -> arrival.add(part, Carry.LINK));
                arrival.commit(List.of(), false, Optional.of(intent.returnReceipt()));
            }
        }
    }

    private static void forget(OpenTable holder, Hash128... receipts) {
        List<Hash128> held =
                Stream.of(receipts).filter(holder.state()::hasReceipt).toList();
        try {
            if (!held.isEmpty()) {
                holder.commit(new Change.ForgetReceipts(held));
            }
        } catch (PandoException e) {
            LOG.debug("{} keeps the receipts {}, which cost only their bytes", holder.name(), held, e);
        }
    }
}
