package dev.pando.internal.statement;

import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.storage.Storage;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.internal.definition.Unsupported;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.SystemStatement;
import dev.pando.replicated.internal.replica.ReplicatedTable;
import java.util.List;

/** Runs SYSTEM statements. */
record SystemCommands(Services services) {
    void run(SystemStatement statement, QueryContext context) {
        if (statement instanceof SystemStatement.SyncReplica sync) {
            if (!sync.ifExists() || services.catalog().exists(Services.resolve(sync.table(), context))) {
                sync(
                        services.table(sync.table(), ReplicatedTable.class, "SYSTEM SYNC REPLICA", context),
                        sync.mode(),
                        context);
            }
        } else if (statement instanceof SystemStatement.Toggle toggle) {
            boolean stopped = !toggle.start();
            switch (toggle.activity()) {
                case MERGES ->
                    tables(toggle, MergeTreeTable.class, context).forEach(table -> table.setMergesStopped(stopped));
                case TTL_MERGES ->
                    tables(toggle, MergeTreeTable.class, context).forEach(table -> table.setExpiryStopped(stopped));
                case FETCHES ->
                    tables(toggle, ReplicatedTable.class, context).forEach(table -> table.setFetchesStopped(stopped));
                case DISTRIBUTED_SENDS ->
                    tables(toggle, DistributedTable.class, context)
                            .forEach(table -> table.outbox().setPaused(stopped));
                default -> throw Unsupported.feature(SqlPrinter.print(statement));
            }
        } else if (statement instanceof SystemStatement.OnTable on
                && on.action() == SystemStatement.TableAction.FLUSH_DISTRIBUTED) {
            services.table(on.table(), DistributedTable.class, "SYSTEM FLUSH DISTRIBUTED", context)
                    .outbox()
                    .flush();
        } else if (!isFlushLogs(statement)) {
            throw Unsupported.feature(SqlPrinter.print(statement));
        }
    }

    /** There is nothing to flush: an event is in {@code system.part_log} as soon as it happens. */
    private static boolean isFlushLogs(SystemStatement statement) {
        return statement instanceof SystemStatement.OnNode on && on.action() == SystemStatement.NodeAction.FLUSH_LOGS;
    }

    private static void sync(ReplicatedTable table, SystemStatement.SyncMode mode, QueryContext context) {
        if (mode == SystemStatement.SyncMode.PULL) {
            table.pullLog();
        } else {
            table.sync(context);
        }
    }

    /** Returns the table that is named, or else all, as far as they have the activity. */
    private <T extends Storage> List<T> tables(SystemStatement.Toggle toggle, Class<T> engine, QueryContext context) {
        QualifiedName name = toggle.table();
        List<Storage> tables = name == null ? services.catalog().tables() : List.of(services.table(name, context));
        return tables.stream().filter(engine::isInstance).map(engine::cast).toList();
    }
}
