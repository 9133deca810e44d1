package dev.pando.mergetree.internal.store;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.mergetree.internal.data.PartOperations;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A table's part directories, its current view, and the snapshots that keep files alive. Any thread may use it.
 *
 * <p>Each published view is a generation. A part is kept from the generation that adopts it to the one that releases
 * it, and a snapshot pins its generation, so that neither costs time in proportion to the parts.
 */
public final class PartStore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PartStore.class);

    private final TableEnvironment environment;
    private final PartOperations operations;
    private final Disk disk;
    private final Monitor monitor;
    private final Job cleaner;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    /** The generations in which each part is named, for those that are kept or wait to be deleted. */
    private final Map<Hash128, Lifetime> lifetimes = new HashMap<>();

    private final Set<Hash128> released = new LinkedHashSet<>();
    private final TreeMap<Long, Integer> snapshotsByGeneration = new TreeMap<>();
    private final List<Runnable> whenUnused = new ArrayList<>();
    private long generation;
    private volatile @Nullable TableView view;
    private volatile boolean closed;

    private record Lifetime(long first, long end) {}

    public PartStore(TableEnvironment environment, PartOperations operations, BackgroundPool pool) {
        this.environment = environment;
        this.operations = operations;
        this.disk = environment.seams().disk();
        this.monitor = environment.seams().scheduler().newMonitor();
        this.cleaner = pool.newJob("delete parts", this::deleteUnusedParts);
    }

    /** Returns the directory under which each part has the directory of its id. */
    public static Path partsDirectory(TableEnvironment environment) {
        return environment.directory().resolve("parts");
    }

    public Path directory(Hash128 id) {
        return partsDirectory(environment).resolve(id.toString());
    }

    /** Returns the ids that have a directory, whether or not a change names them. */
    public Set<Hash128> idsOnDisk() {
        return idsOnDisk(environment);
    }

    public static Set<Hash128> idsOnDisk(TableEnvironment environment) {
        return environment.seams().disk().list(partsDirectory(environment)).stream()
                .flatMap(name -> Hash128.parse(name).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public PartOperations.Target newTarget() {
        Hash128 id = Hash128.random(environment.seams().scheduler());
        return new PartOperations.Target(id, directory(id));
    }

    public TableView view() {
        return requireNonNull(view, "No view is published yet");
    }

    /** Runs {@code listener}, which must not block, on each {@link #notifyListeners}. */
    public void addListener(Runnable listener) {
        listeners.add(listener);
    }

    /** Replaces the view. From now on {@code adopt} are kept, and {@code release} go once no snapshot needs them. */
    public void publish(TableView next, Collection<Hash128> adopt, Collection<Hash128> release) {
        monitor.run(() -> {
            generation++;
            adopt.forEach(id -> lifetimes.put(id, new Lifetime(generation, Long.MAX_VALUE)));
            for (Hash128 id : release) {
                lifetimes.put(id, new Lifetime(requireNonNull(lifetimes.get(id)).first(), generation));
                released.add(id);
            }
            view = next;
        });
        if (!release.isEmpty()) {
            cleaner.trigger();
        }
    }

    /** Tells listeners and waiters that the view, or something that they weigh with it, has changed. Hold no lock. */
    public void notifyListeners() {
        wakeWaiters();
        listeners.forEach(Runnable::run);
    }

    /** Returns whether a part is kept, or released and not yet deleted. */
    public boolean isAdopted(Hash128 id) {
        return monitor.call(() -> lifetimes.containsKey(id));
    }

    /** Forgets a kept part whose directory has been taken away, so that it can be adopted again. */
    public void abandon(Hash128 id) {
        operations.forget(id);
        monitor.run(() -> lifetimes.remove(id));
    }

    /** Deletes files that were written for a change, unless the change has made them a part. */
    public void discardUnlessAdopted(Hash128 id) {
        if (!isAdopted(id)) {
            try {
                delete(id);
            } catch (PandoException e) {
                LOG.warn("Cannot delete {} until the next start", directory(id), e);
            }
        }
    }

    /** Returns the current view, whose files stay until it is closed. */
    public Snapshot snapshot() {
        return monitor.call(() -> {
            checkOpen();
            snapshotsByGeneration.merge(generation, 1, Integer::sum);
            return new Snapshot(view(), generation);
        });
    }

    /** Waits until the view satisfies {@code condition}. Returns false if the deadline came first. */
    public boolean await(Predicate<TableView> condition, Deadline deadline) {
        return monitor.awaitUntil(
                () -> {
                    checkOpen();
                    return condition.test(view());
                },
                deadline);
    }

    /** Makes waiters test their conditions again, because something other than the view has changed. */
    public void wakeWaiters() {
        monitor.run(monitor::signalAll);
    }

    public boolean isClosed() {
        return closed;
    }

    public void checkOpen() {
        if (closed) {
            throw new PandoException(
                    ErrorCode.TABLE_IS_DROPPED,
                    "Table %s is dropped or closed".formatted(environment.name().get()));
        }
    }

    /** Runs {@code action} once this closed store has no snapshot. */
    public void whenUnused(Runnable action) {
        monitor.run(() -> whenUnused.add(action));
        runActionsIfUnused();
    }

    /** Refuses new snapshots and ends waits. Open snapshots stay readable. */
    @Override
    public void close() {
        monitor.update(() -> closed = true);
        cleaner.close();
        try {
            deleteUnusedParts();
        } catch (PandoException e) {
            LOG.warn(
                    "Cannot delete replaced parts of {} until the next start",
                    environment.name().get(),
                    e);
        }
    }

    private void unpin(long pinned) {
        boolean mayFreeParts = monitor.call(() -> {
            snapshotsByGeneration.computeIfPresent(pinned, (key, count) -> count == 1 ? null : count - 1);
            return !released.isEmpty();
        });
        if (closed) {
            runActionsIfUnused();
        } else if (mayFreeParts) {
            cleaner.trigger();
        }
    }

    private void runActionsIfUnused() {
        List<Runnable> due = new ArrayList<>();
        monitor.run(() -> {
            if (snapshotsByGeneration.isEmpty()) {
                due.addAll(whenUnused);
                whenUnused.clear();
            }
        });
        due.forEach(Runnable::run);
    }

    private void deleteUnusedParts() {
        for (Hash128 id :
                monitor.call(() -> released.stream().filter(this::isUnpinned).toList())) {
            delete(id);
            monitor.run(() -> {
                released.remove(id);
                lifetimes.remove(id);
            });
        }
    }

    private boolean isUnpinned(Hash128 id) {
        Lifetime lifetime = requireNonNull(lifetimes.get(id));
        return snapshotsByGeneration.subMap(lifetime.first(), lifetime.end()).isEmpty();
    }

    private void delete(Hash128 id) {
        operations.forget(id);
        disk.delete(directory(id));
    }

    /** A view, and a hold on the files of every part that was kept when it was taken. */
    public final class Snapshot implements AutoCloseable {
        private final TableView pinnedView;
        private final long pinnedGeneration;
        private final AtomicBoolean isOpen = new AtomicBoolean(true);

        private Snapshot(TableView pinnedView, long pinnedGeneration) {
            this.pinnedView = pinnedView;
            this.pinnedGeneration = pinnedGeneration;
        }

        public TableView view() {
            return pinnedView;
        }

        /** Returns whether this snapshot keeps the files of a part, served or not. */
        public boolean holds(Hash128 id) {
            Lifetime lifetime = monitor.call(() -> lifetimes.getOrDefault(id, new Lifetime(0, 0)));
            return lifetime.first() <= pinnedGeneration && pinnedGeneration < lifetime.end();
        }

        @Override
        public void close() {
            if (isOpen.getAndSet(false)) {
                unpin(pinnedGeneration);
            }
        }
    }
}
