package dev.pando.internal.system;

import dev.pando.core.internal.storage.Relation;
import dev.pando.core.type.Types;
import dev.pando.distributed.internal.table.DistributedTable;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/** The system tables that show how tables keep up with other nodes. */
record ClusterTables(TableRows rows) {

    Relation distributionQueue() {
        return rows.of(DistributedTable.class, table -> table.outbox().queues())
                .text("data_path", row -> row.table().outbox().directory() + "/")
                .column("is_blocked", Types.UINT8, row -> row.value().isPaused())
                .column("error_count", Types.UINT64, row -> row.value().errors().count())
                .column("data_files", Types.UINT64, row -> row.value().waiting())
                .column(
                        "data_compressed_bytes",
                        Types.UINT64,
                        row -> row.value().waitingBytes())
                .column("broken_data_files", Types.UINT64, row -> row.value().broken())
                .column(
                        "broken_data_compressed_bytes",
                        Types.UINT64,
                        row -> row.value().brokenBytes())
                .text(
                        "last_exception",
                        row -> TableRows.message(row.value().errors().last()))
                .column(
                        "last_exception_time",
                        Types.DATE_TIME,
                        row -> row.value().errors().lastTime().truncatedTo(ChronoUnit.SECONDS))
                .text("destination", row -> row.value().destination());
    }

    /** Lists the node's own warnings, and then those of its tables. */
    Relation warnings(List<String> ofNode) {
        return new SystemTable<>(request -> Stream.concat(
                        ofNode.stream(),
                        rows.catalog().tables().stream()
                                .flatMap(table -> table instanceof DistributedTable distributed
                                        ? TableRows.unlessDropped(() ->
                                                        distributed.outbox().warnings())
                                                .map(warning -> "Table %s: %s".formatted(table.name(), warning))
                                        : Stream.empty())))
                .text("message", message -> message);
    }
}
