package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.SystemStatement;
import dev.pando.replicated.internal.log.LogPath;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.ArrayList;
import java.util.List;

/** Runs the SYSTEM statements that act on a replica as a whole. */
record ReplicaCommands(Services services) {
    void sync(SystemStatement.SyncReplica sync, QueryContext context) {
        if (sync.ifExists() && !services.catalog().exists(Services.resolve(sync.table(), context))) {
            return;
        }
        ReplicatedTable table = services.table(sync.table(), ReplicatedTable.class, "SYSTEM SYNC REPLICA", context);
        if (sync.mode() == SystemStatement.SyncMode.PULL) {
            table.pullLog();
        } else {
            table.sync(sync.mode() != SystemStatement.SyncMode.LIGHTWEIGHT, context);
        }
    }

    /** Opens a replica again. It may be one that could not be opened before. */
    void restart(QualifiedName table, QueryContext context) {
        TableName name = Services.resolve(table, context);
        if (!services.catalog().replicas().containsKey(name)) {
            name = services.table(table, ReplicatedTable.class, "SYSTEM RESTART REPLICA", context)
                    .name();
        }
        reopen(name, () -> {});
    }

    /** Opens every replica again, and fails afterwards if one could not be opened. */
    void restartAll() {
        List<PandoException> failures = new ArrayList<>();
        for (TableName name : services.catalog().replicas().keySet()) {
            try {
                reopen(name, () -> {});
            } catch (PandoException e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
    }

    void restore(QualifiedName name, QueryContext context) {
        ReplicatedTable table = services.table(name, ReplicatedTable.class, "SYSTEM RESTORE REPLICA", context);
        table.restore(meanwhile -> reopen(table.name(), meanwhile), context);
    }

    void drop(SystemStatement.DropReplica drop, QueryContext context) {
        List<String> paths = pathsOf(drop, context);
        services.catalog().replicas().forEach((table, place) -> {
            if (place.name().equals(drop.replica()) && paths.contains(LogPath.check(place.path()))) {
                throw new PandoException(
                        ErrorCode.TABLE_WAS_NOT_DROPPED,
                        "Replica %s is this node's own table %s; DROP TABLE removes it"
                                .formatted(Quoting.string(drop.replica()), table));
            }
        });
        int dropped = 0;
        for (String path : paths) {
            dropped += services.catalog().replicatedEngine().dropReplica(path, drop.replica()) ? 1 : 0;
        }
        if (dropped == 0 && (drop.table() != null || drop.keeperPath() != null)) {
            throw new PandoException(
                    ErrorCode.TABLE_WAS_NOT_DROPPED,
                    "The table at %s has no replica %s".formatted(paths.get(0), Quoting.string(drop.replica())));
        }
    }

    private List<String> pathsOf(SystemStatement.DropReplica drop, QueryContext context) {
        if (drop.keeperPath() != null) {
            return List.of(LogPath.check(drop.keeperPath()));
        }
        if (drop.table() != null) {
            return List.of(services.table(drop.table(), ReplicatedTable.class, "SYSTEM DROP REPLICA", context)
                    .zooKeeperPath());
        }
        if (drop.database() != null) {
            services.catalog().requireDatabase(drop.database());
        }
        return services.catalog().replicas().entrySet().stream()
                .filter(replica ->
                        drop.database() == null || replica.getKey().database().equals(drop.database()))
                .map(replica -> LogPath.check(replica.getValue().path()))
                .distinct()
                .toList();
    }

    private ReplicatedTable reopen(TableName name, Runnable meanwhile) {
        ReplicatedTable table = (ReplicatedTable) services.catalog().reopenTable(name, meanwhile);
        new PartitionChanges(services).recoverTransfers();
        return table;
    }
}
