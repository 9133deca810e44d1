package dev.pando.mergetree.internal.table;

import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.lifecycle.PartLifecycle;
import dev.pando.mergetree.internal.log.LocalLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.store.PartStore;
import java.util.function.Function;

/** Creates and opens the MergeTree tables of one node, which share its background threads. */
public final class MergeTreeEngine implements AutoCloseable {
    private final BackgroundPool pool;

    private final Function<TableEnvironment, PartOperations> operations;

    /** Takes the way to read and write the parts of each table. */
    public MergeTreeEngine(Seams seams, Function<TableEnvironment, PartOperations> operations) {
        this.operations = operations;
        // Beyond the cores, so that long merges leave room for short ones and for deleting parts.
        pool = new BackgroundPool("merge", seams.scheduler().parallelism() + 2, seams.scheduler(), seams.clock());
    }

    /** Creates a table in an empty directory. */
    public MergeTreeTable create(TableEnvironment environment, TableDefinition definition) {
        LocalLog.create(environment, prepare(environment, definition, false));
        return open(environment);
    }

    public MergeTreeTable open(TableEnvironment environment) {
        TableRuntime runtime = newRuntime(environment);
        MergeTreeTable table = new MergeTreeTable(runtime, LocalLog.open(runtime));
        table.start();
        return table;
    }

    /** Checks a new table's definition, lays out its directory, and returns its first state. */
    public TableState prepare(TableEnvironment environment, TableDefinition definition, boolean replicated) {
        operations.apply(environment).checkDefinition(definition);
        DurableFiles.createDirectories(environment.seams().disk(), PartStore.partsDirectory(environment));
        return TableState.empty(
                new SchemaHistory.Version(
                        definition, environment.seams().clock().now()),
                replicated);
    }

    public TableRuntime newRuntime(TableEnvironment environment) {
        PartLifecycle.refuseNewerIntent(environment.seams().disk(), environment.directory());
        return new TableRuntime(environment, operations.apply(environment), pool);
    }

    /** Ends the background threads. The tables are closed first. */
    @Override
    public void close() {
        pool.close();
    }
}
