package dev.pando.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.ViewDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.file.DiskReserve;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import dev.pando.distributed.internal.table.DistributedEngine;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.replicated.internal.table.ReplicatedEngine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The databases and open tables of a node. Looking a table up takes no lock; changes run one at a time. */
public final class NodeCatalog implements AutoCloseable {
    public static final String DEFAULT_DATABASE = "default";
    public static final String SYSTEM_DATABASE = "system";

    private static final Logger LOG = LoggerFactory.getLogger(NodeCatalog.class);

    private static final int LEAST_RESERVE_BYTES = 64 * 1024;

    private final Seams seams;
    private final Disk disk;
    private final Path file;
    private final Path tablesDirectory;
    private final Monitor changing;
    private final DiskReserve reserve;
    private final Map<Hash128, Slot> slots = new ConcurrentHashMap<>();
    private volatile Names names;
    private volatile @Nullable Engines engines;

    /** An attached table, or why it could not be opened. */
    private record Slot(
            AtomicReference<TableName> name,
            @Nullable Storage table,
            @Nullable PandoException failure) {}

    /** Reads the catalog of a data directory, or begins one. No table is opened yet. */
    public NodeCatalog(Seams seams, Path dataDirectory) {
        this.seams = seams;
        this.disk = seams.disk();
        this.file = dataDirectory.resolve("catalog");
        this.tablesDirectory = dataDirectory.resolve("tables");
        this.changing = seams.scheduler().newMonitor();
        this.reserve = new DiskReserve(seams, dataDirectory, LEAST_RESERVE_BYTES);
        if (!disk.exists(file)) {
            if (!disk.list(tablesDirectory).isEmpty()) {
                throw new PandoException(
                        ErrorCode.FILE_DOESNT_EXIST,
                        "%s is missing, though %s holds tables".formatted(file, tablesDirectory));
            }
            DurableFiles.replace(
                    disk,
                    file,
                    new Names(new TreeMap<>()).withDatabase(DEFAULT_DATABASE).encode());
        }
        this.names = Names.decode(DurableFiles.read(disk, file), file);
        DurableFiles.createDirectories(disk, tablesDirectory);
        DurableFiles.deleteLeftover(disk, file);
        // A killed process may have left the catalog unsynced, and writes are about to rest on what it says.
        disk.syncDirectory(dataDirectory);
    }

    /** Opens every table, and deletes the directories that a crash left unnamed. A table that fails spoils no other. */
    public void openTables(Engines opened) {
        changing.run(() -> {
            engines = opened;
            Set<String> named = new HashSet<>();
            names.forEachTable((name, entry) -> named.add(entry.id().toString()));
            for (String directory : disk.list(tablesDirectory)) {
                if (Hash128.parse(directory).isPresent() && !named.contains(directory)) {

                    disk.delete(tablesDirectory.resolve(directory));
                }
            }
            names.forEachTable((name, entry) -> {
                if (!entry.isDetached()) {
                    slots.put(entry.id(), open(name, entry));
                }
            });
        });
    }

    public List<String> databases() {
        return Stream.concat(names.databases().keySet().stream(), Stream.of(SYSTEM_DATABASE))
                .sorted()
                .toList();
    }

    public void requireDatabase(String name) {
        if (!name.equals(SYSTEM_DATABASE)) {
            names.database(name);
        }
    }

    public boolean exists(TableName name) {
        return names.find(name).filter(entry -> !entry.isDetached()).isPresent();
    }

    /** Returns a table, or fails with UNKNOWN_DATABASE, UNKNOWN_TABLE or whatever kept it from opening. */
    public Storage table(TableName name) {
        Slot slot = slots.get(attached(name).id());
        if (slot != null && slot.failure() != null) {
            throw slot.failure().withContext("Table %s could not be opened".formatted(name));
        }
        if (slot == null || slot.table() == null) {
            throw notOpen(name);
        }
        return slot.table();
    }

    /** Returns the tables that are open, by name. */
    public List<Storage> tables() {
        List<Storage> tables = new ArrayList<>();
        names.forEachTable((name, entry) -> openTable(entry).ifPresent(tables::add));
        return tables;
    }

    /** Returns the attached tables of a database, also those that could not be opened. */
    public List<TableName> tableNames(String database) {
        return names.database(database).keySet().stream()
                .map(table -> new TableName(database, table))
                .filter(this::exists)
                .toList();
    }

    /** Fails if a materialized view of a table is not open, and so would miss the rows of an insert. */
    public void requireViewsOpen(TableName source) {
        names.forEachTable((name, entry) -> {
            if (entry.isDetached() || !entry.source().equals(Optional.of(source))) {
                return;
            }
            Slot slot = slots.get(entry.id());
            if (slot == null) {
                throw notOpen(name);
            }
            if (slot.failure() != null) {
                throw slot.failure()
                        .withContext("The materialized view %s of %s could not be opened. Repair, detach or drop it"
                                .formatted(name, source));
            }
        });
    }

    /** Notes the table that feeds a materialized view, whose query has been modified. */
    public void noteSource(TableName view) {
        changing.run(() -> commit(names.with(
                view, attached(view).fedBy(table(view).definition().view().flatMap(ViewDefinition::source)))));
    }

    /** Runs several changes, and the checks before them, with no other change in between. */
    public void atomically(Runnable changes) {
        changing.run(changes);
    }

    public void createDatabase(String name) {
        changing.run(() -> {
            if (databases().contains(name)) {
                throw new PandoException(
                        ErrorCode.DATABASE_ALREADY_EXISTS,
                        "Database %s already exists".formatted(Quoting.identifier(name)));
            }
            reserve.fill();
            commit(names.withDatabase(name));
        });
    }

    public void dropDatabase(String name, QueryContext context) {
        changing.run(() -> {
            requireWritable(name);
            // Distributed tables go first, while the local tables that their outboxes feed are still there.
            names.database(name).entrySet().stream()
                    .sorted(Comparator.comparing(table -> table.getValue().kind() != TableKind.DISTRIBUTED))
                    .map(table -> new TableName(name, table.getKey()))
                    .forEach(table -> {
                        if (!exists(table)) {
                            attachTable(table);
                        }
                        dropTables(List.of(table), context);
                    });
            commit(names.withoutDatabase(name));
        });
    }

    /**
     * Creates a table, which gets its name only once {@code fill} has succeeded.
     *
     * @param replaces whether a table of that name is dropped to make way, rather than being an error
     */
    public void createTable(
            TableName name,
            TableDefinition definition,
            Placement placement,
            boolean replaces,
            Consumer<Storage> fill,
            QueryContext context) {
        changing.run(() -> {
            requireWritable(name.database());
            if (!(replaces && exists(name))) {
                names.requireFree(name);
            }
            reserve.fill();
            Names.Entry entry = new Names.Entry(
                    Hash128.random(seams.scheduler()),
                    placement.kind(),
                    placement instanceof Placement.Replica replica ? Optional.of(replica) : Optional.empty(),
                    false,
                    definition.view().flatMap(ViewDefinition::source));
            AtomicReference<TableName> currentName = new AtomicReference<>(name);
            Storage table = null;
            try {
                DurableFiles.createDirectories(disk, directory(entry));
                table = engines()
                        .create(
                                () -> requireNonNull(currentName.get()),
                                directory(entry),
                                definition,
                                placement,
                                context.now());
                fill.accept(table);
                Optional<Names.Entry> replaced = names.find(name);
                replaced.ifPresent(old -> drop(old, context));
                slots.put(entry.id(), new Slot(currentName, table, null));
                commit(names.with(name, entry));
                replaced.ifPresent(this::deleteFiles);
            } catch (RuntimeException | Error e) {
                if (!names.find(name).equals(Optional.of(entry))) {
                    abandon(entry, table, context, e);
                }
                throw e;
            }
        });
    }

    /** Drops tables, even those that could not be opened. If one does not exist, none is dropped. */
    public void dropTables(List<TableName> tables, QueryContext context) {
        changing.run(() -> {
            tables.forEach(this::attached);
            for (TableName name : tables) {
                Names.Entry entry = attached(name);
                drop(entry, context);
                commit(names.without(name));
                deleteFiles(entry);
            }
        });
    }

    public void detachTable(TableName name) {
        changing.run(() -> {
            Names.Entry entry = attached(name);
            commit(names.with(name, entry.detached(true)));
            openTable(entry).ifPresent(Storage::close);
            slots.remove(entry.id());
        });
    }

    public void attachTable(TableName name) {
        changing.run(() -> {
            Names.Entry entry = names.find(name).orElseGet(() -> attached(name));
            if (!entry.isDetached()) {
                names.requireFree(name);
            }
            slots.put(entry.id(), open(name, entry));
            commit(names.with(name, entry.detached(false)));
        });
    }

    /** Closes a table, runs {@code meanwhile}, and opens it again. It may be one that could not be opened before. */
    public Storage reopenTable(TableName name, Runnable meanwhile) {
        return changing.call(() -> {
            Names.Entry entry = attached(name);
            openTable(entry).ifPresent(Storage::close);
            try {
                meanwhile.run();
            } finally {
                slots.put(entry.id(), open(name, entry));
            }
            return table(name);
        });
    }

    /** Returns the attached replicas and their places, also those that could not be opened. */
    public Map<TableName, Placement.Replica> replicas() {
        Map<TableName, Placement.Replica> replicas = new LinkedHashMap<>();
        names.forEachTable((name, entry) ->
                entry.replica().filter(place -> !entry.isDetached()).ifPresent(place -> replicas.put(name, place)));
        return replicas;
    }

    public ReplicatedEngine replicatedEngine() {
        return engines().replicated();
    }

    public DistributedEngine distributedEngine() {
        return engines().distributed();
    }

    /** Renames tables in order, all or none. */
    public void renameTables(List<Map.Entry<TableName, TableName>> renamings) {
        changing.run(() -> {
            Names renamed = names;
            for (Map.Entry<TableName, TableName> renaming : renamings) {
                requireWritable(renaming.getKey().database());
                Names.Entry entry = renamed.attached(renaming.getKey());
                requireWritable(renaming.getValue().database());
                renamed.requireFree(renaming.getValue());
                renamed = renamed.without(renaming.getKey()).with(renaming.getValue(), entry);
            }
            commit(renamed);
        });
    }

    public void exchangeTables(TableName first, TableName second) {
        changing.run(() -> commit(names.with(first, attached(second)).with(second, attached(first))));
    }

    /** Closes every table. Distributed ones go first, since they may be delivering to the others. */
    @Override
    public void close() {
        changing.run(() -> {
            engines = null;
            tables().stream()
                    .sorted(Comparator.comparing(table -> !(table instanceof DistributedTable)))
                    .forEach(Storage::close);
        });
    }

    private Names.Entry attached(TableName name) {
        requireWritable(name.database());
        return names.attached(name);
    }

    private Slot open(TableName name, Names.Entry entry) {
        AtomicReference<TableName> currentName = new AtomicReference<>(name);
        Engines running = engines();
        try {
            return new Slot(
                    currentName, running.open(() -> requireNonNull(currentName.get()), directory(entry), entry), null);
        } catch (RuntimeException e) {
            LOG.error("Cannot open table {}", name, e);
            return new Slot(currentName, null, Failures.asError(e));
        }
    }

    private Optional<Storage> openTable(Names.Entry entry) {
        return Optional.ofNullable(slots.get(entry.id())).map(Slot::table);
    }

    private void drop(Names.Entry entry, QueryContext context) {
        Optional<Storage> table = openTable(entry);
        if (table.isPresent()) {
            table.get().drop(context);
        } else if (entry.kind() == TableKind.DISTRIBUTED) {
            DistributedEngine.requireNothingWaits(disk, directory(entry));
        }
    }

    private void commit(Names next) {
        engines();
        byte[] contents = next.encode();
        // Both copies of the catalog exist for a moment, and half of the reserve is given up at a time.
        reserve.growTo(2L * contents.length);
        reserve.spendOn(() -> {
            DurableFiles.prepare(disk, file, contents);
            DurableFiles.publish(disk, file);
            return file;
        });
        names = next;
        next.forEachTable((name, entry) -> Optional.ofNullable(slots.get(entry.id()))
                .ifPresent(slot -> slot.name().set(name)));
        disk.syncDirectory(requireNonNull(file.getParent()));
        reserve.fillIfPossible();
    }

    /** Undoes a CREATE that failed. */
    private void abandon(Names.Entry entry, @Nullable Storage table, QueryContext context, Throwable failure) {
        try {
            if (table != null) {
                table.drop(context);
            }
        } catch (PandoException e) {
            failure.addSuppressed(e);
            requireNonNull(table).close();
        }
        deleteFiles(entry);
    }

    /** Queries that are still reading the table keep its files until they end. */
    private void deleteFiles(Names.Entry entry) {
        Runnable delete = () -> {
            try {
                disk.delete(directory(entry));
            } catch (PandoException e) {
                LOG.warn("Cannot delete {} until the next start", directory(entry), e);
            }
        };
        Optional<Storage> table = openTable(entry);
        slots.remove(entry.id());
        table.ifPresentOrElse(closed -> closed.whenUnused(delete), delete);
    }

    private Engines engines() {
        Engines running = engines;
        if (running == null) {
            throw new PandoException(ErrorCode.ABORTED, "The node is closed");
        }
        return running;
    }

    private Path directory(Names.Entry entry) {
        return tablesDirectory.resolve(entry.id().toString());
    }

    /** Peers and outboxes can ask while the node is still opening its tables, and ask again after this error. */
    private static PandoException notOpen(TableName name) {
        return new PandoException(ErrorCode.TABLE_IS_DROPPED, "Table %s is being opened or closed".formatted(name));
    }

    private static void requireWritable(String database) {
        if (database.equals(SYSTEM_DATABASE)) {
            throw new PandoException(
                    ErrorCode.READONLY, "The tables of the system database can only be selected from and described");
        }
    }
}
