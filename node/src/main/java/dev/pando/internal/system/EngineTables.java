package dev.pando.internal.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.type.Types;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.mergetree.internal.merge.BackgroundRewrites;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.query.internal.value.ValuePrinter;
import dev.pando.replicated.internal.replica.ReplicatedTable;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The system tables that show what the engines hold and are doing. */
record EngineTables(NodeCatalog catalog, ZoneId zone) {

    /** One of the things that a table has. */
    private record Row<T extends Storage, V>(T table, V value) {}

    Relation parts() {
        return rowsOf(MergeTreeTable.class, MergeTreeTable::partDetails)
                .text(
                        "partition",
                        row -> row.value().partitionValue().map(this::partition).orElse("(damaged)"))
                .text("name", row -> row.value().part().name())
                .text("partition_id", row -> row.value().part().partitionId())
                .column("active", Types.UINT8, row -> true)
                .column("rows", Types.UINT64, row -> row.value().part().rows())
                .column("bytes_on_disk", Types.UINT64, row -> row.value().part().bytesOnDisk())
                .column(
                        "min_block_number",
                        Types.INT64,
                        row -> row.value().part().partName().minBlock())
                .column(
                        "max_block_number",
                        Types.INT64,
                        row -> row.value().part().partName().maxBlock())
                .column(
                        "level",
                        Types.UINT32,
                        row -> row.value().part().partName().level())
                .column(
                        "data_version",
                        Types.UINT64,
                        row -> row.value().part().partName().dataVersion())
                .text("engine", row -> row.table().engine())
                .text("path", row -> row.value().directory() + "/")
                .text("hash_of_all_files", row -> row.value().part().checksum());
    }

    Relation mutations() {
        return rowsOf(MergeTreeTable.class, MergeTreeTable::mutations)
                .text("mutation_id", row -> row.value().name())
                .text("command", row -> row.value().mutation().text())
                .column(
                        "create_time",
                        Types.DATE_TIME,
                        row -> row.value().mutation().madeAt())
                .column(
                        "parts_to_do_names",
                        Types.array(Types.STRING),
                        row -> row.value().partsToDo().stream()
                                .map(PartName::toString)
                                .toList())
                .column(
                        "parts_to_do",
                        Types.INT64,
                        row -> row.value().partsToDo().size())
                .column("is_done", Types.UINT8, row -> row.value().isDone())
                .text(
                        "latest_failed_part",
                        row -> row.value()
                                .failure()
                                .map(failure -> failure.part().toString())
                                .orElse(""))
                .column(
                        "latest_fail_time",
                        Types.DATE_TIME,
                        row -> row.value()
                                .failure()
                                .map(BackgroundRewrites.MutationFailure::at)
                                .orElse(Instant.EPOCH))
                .text(
                        "latest_fail_reason",
                        row -> message(row.value().failure().map(BackgroundRewrites.MutationFailure::error)));
    }

    Relation replicas() {
        return rowsOf(ReplicatedTable.class, table -> List.of(table.status()))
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
                .text("last_queue_update_exception", row -> message(row.value().fetchFailure()))
                .text("zookeeper_exception", row -> message(row.value().readOnlyReason()));
    }

    Relation distributionQueue() {
        return rowsOf(DistributedTable.class, table -> table.outbox().queues())
                .text("data_path", row -> row.table().outbox().directory() + "/")
                .text("destination", row -> row.value().destination())
                .column("is_blocked", Types.UINT8, row -> row.value().isPaused())
                .column("error_count", Types.UINT64, row -> row.value().errorCount())
                .column("data_files", Types.UINT64, row -> row.value().waiting())
                .column(
                        "broken_data_files",
                        Types.UINT64,
                        row -> row.table().outbox().brokenCount())
                .text("last_exception", row -> message(row.value().lastError()));
    }

    /** A table that is dropped while a system table is read has no rows in it. */
    static <V> Stream<V> unlessDropped(Supplier<List<V>> values) {
        try {
            return values.get().stream();
        } catch (PandoException e) {
            if (e.code() != ErrorCode.TABLE_IS_DROPPED) {
                throw e;
            }
            return Stream.empty();
        }
    }

    private <T extends Storage, V> SystemTable<Row<T, V>> rowsOf(Class<T> engine, Function<T, List<V>> values) {
        return new SystemTable<Row<T, V>>(context -> catalog.tables().stream()
                        .filter(engine::isInstance)
                        .map(engine::cast)
                        .flatMap(table ->
                                unlessDropped(() -> values.apply(table)).map(value -> new Row<>(table, value))))
                .tableName(Row::table);
    }

    private String partition(Block key) {
        if (key.columnCount() == 0) {
            return "tuple()";
        }
        Column value = key.columnCount() == 1 ? key.column(0).flat() : TupleColumn.of(key.columns(), 1);
        ByteWriter text = new ByteWriter();
        ValuePrinter.plain(value.type(), ValuePrinter.Style.of(zone)).print(value, 0, text);
        return new String(text.array(), 0, text.size(), UTF_8);
    }

    private static String message(Optional<PandoException> error) {
        return error.map(PandoException::getMessage).orElse("");
    }
}
