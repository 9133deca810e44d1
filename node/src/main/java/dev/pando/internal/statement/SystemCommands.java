package dev.pando.internal.statement;

import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.storage.Storage;
import dev.pando.distributed.internal.repair.ClusterReplicas;
import dev.pando.distributed.internal.repair.ReplicaCheck;
import dev.pando.distributed.internal.repair.ReplicaRepair;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.distributed.internal.table.DistributedTarget;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.SystemStatement;
import dev.pando.replicated.internal.replica.ReplicaActivity;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.List;
import java.util.function.Consumer;

/** Runs SYSTEM statements. */
record SystemCommands(Services services) {
    void run(SystemStatement statement, QueryContext context) {
        ReplicaCommands replicas = new ReplicaCommands(services);
        if (statement instanceof SystemStatement.SyncReplica sync) {
            replicas.sync(sync, context);
        } else if (statement instanceof SystemStatement.DropReplica drop) {
            replicas.drop(drop, context);
        } else if (statement instanceof SystemStatement.Toggle toggle) {
            toggle(toggle, context);
        } else if (statement instanceof SystemStatement.OnTable on) {
            switch (on.action()) {
                case RESTART_REPLICA -> replicas.restart(on.table(), context);
                case RESTORE_REPLICA -> replicas.restore(on.table(), context);
                case FLUSH_DISTRIBUTED ->
                    services.table(on.table(), DistributedTable.class, "SYSTEM FLUSH DISTRIBUTED", context)
                            .outbox()
                            .flush();
            }
        } else if (statement instanceof SystemStatement.OnNode on) {
            switch (on.action()) {
                case RESTART_REPLICAS -> replicas.restartAll();
                case RELOAD_CONFIG -> services.liveConfiguration().reload();
                case FLUSH_LOGS -> {
                    // An event is in its system table as soon as it happens.
                }
            }
        }
    }

    BlockStream compareReplicas(SystemStatement.CompareReplicas compare, QueryContext context) {
        String source = compare.source();
        DistributedTarget target = services.table(
                        compare.table(),
                        DistributedTable.class,
                        source == null ? "SYSTEM CHECK REPLICAS" : "SYSTEM REPAIR REPLICAS",
                        context)
                .target();
        ClusterReplicas replicas = new ClusterReplicas(
                services.seams(),
                services.cluster(target.cluster()),
                List.copyOf(services.configuration().clusters().values()),
                target.table(),
                context);
        return source == null ? new ReplicaCheck(replicas).run() : new ReplicaRepair(replicas).run(source);
    }

    private void toggle(SystemStatement.Toggle toggle, QueryContext context) {
        boolean stopped = !toggle.start();
        Consumer<ReplicaActivity> onReplicas = activity ->
                tables(toggle, ReplicatedTable.class, context).forEach(table -> table.setStopped(activity, stopped));
        switch (toggle.activity()) {
            case MERGES ->
                tables(toggle, MergeTreeTable.class, context).forEach(table -> table.setMergesStopped(stopped));
            case TTL_MERGES ->
                tables(toggle, MergeTreeTable.class, context).forEach(table -> table.setExpiryStopped(stopped));
            case FETCHES -> onReplicas.accept(ReplicaActivity.FETCHES);
            case REPLICATED_SENDS -> onReplicas.accept(ReplicaActivity.SENDS);
            case REPLICATION_QUEUES -> onReplicas.accept(ReplicaActivity.QUEUES);
            case PULLING_REPLICATION_LOG -> onReplicas.accept(ReplicaActivity.PULLING);
            case DISTRIBUTED_SENDS ->
                tables(toggle, DistributedTable.class, context)
                        .forEach(table -> table.outbox().setPaused(stopped));
            case CLEANUP -> throw Unsupported.feature(SqlPrinter.print(toggle));
        }
    }

    /** Returns the table that is named, or else all, as far as they have the activity. */
    private <T extends Storage> List<T> tables(SystemStatement.Toggle toggle, Class<T> engine, QueryContext context) {
        QualifiedName name = toggle.table();
        List<Storage> tables = name == null ? services.catalog().tables() : List.of(services.table(name, context));
        return tables.stream().filter(engine::isInstance).map(engine::cast).toList();
    }
}
