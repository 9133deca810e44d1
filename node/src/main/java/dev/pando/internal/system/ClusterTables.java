package dev.pando.internal.system;

import dev.pando.core.internal.storage.Relation;
import dev.pando.core.type.Types;
import dev.pando.distributed.internal.table.DistributedTable;

/** The system tables that show how tables keep up with other nodes. */
record ClusterTables(TableRows rows) {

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
