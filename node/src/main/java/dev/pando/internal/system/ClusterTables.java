package dev.pando.internal.system;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.type.Types;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.replicated.internal.replica.ReplicatedTable;
import java.util.List;

/** The system tables that show how tables keep up with other nodes. */
record ClusterTables(TableRows rows) {

    Relation replicas() {
        return rows.of(ReplicatedTable.class, table -> List.of(table.status()))
                .text("engine", row -> row.table().engine())
                .column("is_leader", Types.UINT8, row -> row.value().isLeader())
                .column(
                        "is_readonly",
                        Types.UINT8,
                        row -> row.value().readOnlyReason().isPresent())
                .column(
                        "is_session_expired",
                        Types.UINT8,
                        row -> row.value()
                                .readOnlyReason()
                                .filter(reason -> reason.code() == ErrorCode.KEEPER_EXCEPTION)
                                .isPresent())
                .text("zookeeper_path", row -> row.table().zooKeeperPath())
                .text("replica_name", row -> row.table().replicaName())
                .column(
                        "queue_size",
                        Types.UINT32,
                        row -> row.value().partsToFetch()
                                + row.value().partsToMerge()
                                + row.value().partsToMutate())
                .column("inserts_in_queue", Types.UINT32, row -> row.value().partsToFetch())
                .column("merges_in_queue", Types.UINT32, row -> row.value().partsToMerge())
                .column(
                        "part_mutations_in_queue",
                        Types.UINT32,
                        row -> row.value().partsToMutate())
                .column("log_pointer", Types.UINT64, row -> row.value().logIndex() + 1)
                .column("total_replicas", Types.UINT32, row -> row.value().totalReplicas())
                .column("active_replicas", Types.UINT32, row -> row.value().activeReplicas())
                .text(
                        "last_queue_update_exception",
                        row -> TableRows.message(row.value().fetchFailure()))
                .text(
                        "zookeeper_exception",
                        row -> TableRows.message(row.value().readOnlyReason()));
    }

    Relation distributionQueue() {
        return rows.of(DistributedTable.class, table -> table.outbox().queues())
                .text("data_path", row -> row.table().outbox().directory() + "/")
                .text("destination", row -> row.value().destination())
                .column("is_blocked", Types.UINT8, row -> row.value().isPaused())
                .column("error_count", Types.UINT64, row -> row.value().errorCount())
                .column("data_files", Types.UINT64, row -> row.value().waiting())
                .column(
                        "broken_data_files",
                        Types.UINT64,
                        row -> row.table().outbox().brokenCount())
                .text("last_exception", row -> TableRows.message(row.value().lastError()));
    }
}
