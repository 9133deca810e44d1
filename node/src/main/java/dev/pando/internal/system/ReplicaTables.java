package dev.pando.internal.system;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.replicated.internal.replica.QueueEntry;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.Collections;
import java.util.List;

/** The system tables that show how replicas keep up with their logs. */
record ReplicaTables(TableRows rows) {
    private static final DataType NAMES = Types.array(Types.STRING);

    Relation replicas() {
        return rows.of(ReplicatedTable.class, table -> List.of(table.status()))
                .text("engine", row -> row.table().engine())
                .column("is_leader", Types.UINT8, row -> row.value().isLeader())
                .column("can_become_leader", Types.UINT8, row -> true)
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
                .column(
                        "future_parts",
                        Types.UINT32,
                        row -> row.value().queue().stream()
                                .filter(QueueEntry::isRunning)
                                .count())
                .text("zookeeper_path", row -> row.table().zooKeeperPath())
                .text("replica_name", row -> row.table().replicaName())
                .column("queue_size", Types.UINT32, row -> row.value().queue().size())
                .column("inserts_in_queue", Types.UINT32, row -> row.value().count(QueueEntry.Type.GET_PART))
                .column("merges_in_queue", Types.UINT32, row -> row.value().count(QueueEntry.Type.MERGE_PARTS))
                .column(
                        "part_mutations_in_queue",
                        Types.UINT32,
                        row -> row.value().count(QueueEntry.Type.MUTATE_PART))
                .column("log_max_index", Types.UINT64, row -> row.value().lastIndex())
                .column("log_pointer", Types.UINT64, row -> row.value().logIndex() + 1)
                .column(
                        "absolute_delay",
                        Types.UINT64,
                        row -> row.value().delay().toSeconds())
                .column(
                        "total_replicas",
                        Types.UINT32,
                        row -> row.value().activeByName().size())
                .column(
                        "active_replicas",
                        Types.UINT32,
                        row -> Collections.frequency(row.value().activeByName().values(), true))
                .column(
                        "lost_part_count",
                        Types.UINT64,
                        row -> row.value().losses().count())
                .column(
                        "lost_parts",
                        NAMES,
                        row -> row.value().losses().latest().stream()
                                .map(part -> part.partName().toString())
                                .toList())
                .text(
                        "last_queue_update_exception",
                        row -> TableRows.message(row.value().fetchFailure()))
                .text(
                        "zookeeper_exception",
                        row -> TableRows.message(row.value().readOnlyReason()))
                .column(
                        "replica_is_active",
                        Types.map(Types.STRING, Types.UINT8),
                        row -> row.value().activeByName());
    }

    Relation replicationQueue() {
        return rows.of(ReplicatedTable.class, table -> table.status().queue())
                .text("replica_name", row -> row.table().replicaName())
                .text("type", row -> row.value().type())
                .text("new_part_name", row -> row.value().task().part().partName())
                .column(
                        "parts_to_merge",
                        NAMES,
                        row -> row.value().task().recipe().stream()
                                .flatMap(recipe -> recipe.sources().stream())
                                .map(part -> part.partName().toString())
                                .toList())
                .column(
                        "is_currently_executing",
                        Types.UINT8,
                        row -> row.value().isRunning())
                .column("num_tries", Types.UINT32, row -> row.value().tries())
                .text("last_exception", row -> TableRows.message(row.value().failure()))
                .text("postpone_reason", row -> row.value().postponed().orElse(""));
    }

    Relation replicationLog() {
        return rows.of(ReplicatedTable.class, ReplicatedTable::readLog)
                .column("log_index", Types.UINT64, row -> row.value().index())
                .text("source_replica", row -> row.value().replica())
                .text("type", row -> row.value().kind())
                .column("parts", NAMES, row -> row.value().parts())
                .text("description", row -> row.value().description());
    }
}
