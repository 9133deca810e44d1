package dev.pando.internal.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.Types;
import dev.pando.layout.ColumnStorage;
import dev.pando.mergetree.internal.part.PartStatistics;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.query.internal.value.ValuePrinter;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The system tables that list parts. What a damaged part cannot tell is 0 or empty. */
record PartTables(TableRows rows, ZoneId zone) {
    private static final String DISK = "default";

    Relation parts() {
        SystemTable<TableRows.Row<MergeTreeTable, MergeTreeTable.PartDetails>> table = rows.of(
                        MergeTreeTable.class, MergeTreeTable::partDetails)
                .text(
                        "partition",
                        row -> row.value()
                                .statistics()
                                .map(part -> partition(part.partition().value()))
                                .orElse("(damaged)"))
                .text("name", row -> row.value().part().name())
                .text("partition_id", row -> row.value().part().partitionId())
                .text(
                        "part_type",
                        row -> row.value()
                                .statistics()
                                .map(part -> part.isOneFile() ? "Compact" : "Wide")
                                .orElse(""))
                .column("active", Types.UINT8, row -> true)
                .column("rows", Types.UINT64, row -> row.value().part().rows())
                // The primary index has an entry for each granule, and one for the last row.
                .column("marks", Types.UINT64, row -> size(row.value(), part -> part.granules() + 1L))
                .column("bytes_on_disk", Types.UINT64, row -> row.value().part().bytesOnDisk())
                .column("bytes", Types.UINT64, row -> row.value().part().bytesOnDisk())
                .column("data_compressed_bytes", Types.UINT64, row -> size(row.value(), PartStatistics::storedBytes))
                .column("data_uncompressed_bytes", Types.UINT64, row -> size(row.value(), PartStatistics::valueBytes))
                .column("primary_key_size", Types.UINT64, row -> size(row.value(), PartStatistics::primaryIndexBytes))
                .column(
                        "min_date",
                        Types.DATE,
                        row -> extreme(row.value(), DateType.DATE::equals, 0).orElse(LocalDate.EPOCH))
                .column(
                        "max_date",
                        Types.DATE,
                        row -> extreme(row.value(), DateType.DATE::equals, 1).orElse(LocalDate.EPOCH))
                .column(
                        "min_time",
                        Types.DATE_TIME,
                        row -> extreme(row.value(), DateTimeType.class::isInstance, 0)
                                .orElse(Instant.EPOCH))
                .column(
                        "max_time",
                        Types.DATE_TIME,
                        row -> extreme(row.value(), DateTimeType.class::isInstance, 1)
                                .orElse(Instant.EPOCH));
        return withBlocks(table, row -> row.value().part().partName())
                .column(
                        "data_version",
                        Types.UINT64,
                        row -> row.value().part().partName().dataVersion())
                .text("engine", row -> row.table().engine())
                .text(
                        "part_layout",
                        row -> row.value()
                                .statistics()
                                .map(PartStatistics::layout)
                                .orElse(""))
                .column("has_current_schema", Types.UINT8, row -> row.value().isOfCurrentSchema())
                .text("disk_name", row -> DISK)
                .text("path", row -> row.value().directory() + "/")
                .text("hash_of_all_files", row -> row.value().part().checksum());
    }

    Relation partColumns() {
        return rows.of(MergeTreeTable.class, MergeTreeTable::partColumns)
                .text("name", row -> row.value().part().name())
                .text("partition_id", row -> row.value().part().partitionId())
                .column("active", Types.UINT8, row -> true)
                .column("rows", Types.UINT64, row -> row.value().part().rows())
                .text("column", row -> row.value().column().name())
                .text("type", row -> row.value().column().type())
                .column(
                        "column_bytes_on_disk",
                        Types.UINT64,
                        row -> row.value().storage().map(ColumnStorage::bytes).orElse(0L))
                .column(
                        "column_data_compressed_bytes",
                        Types.UINT64,
                        row -> row.value().storage().map(ColumnStorage::bytes).orElse(0L))
                .text(
                        "encoding",
                        row -> row.value()
                                .storage()
                                .map(ColumnStorage::encoding)
                                .orElse(""));
    }

    Relation detachedParts() {
        return withBlocks(
                rows.of(MergeTreeTable.class, table -> table.lifecycle().detachedParts())
                        .text("partition_id", row -> row.value().name().partitionId())
                        .text("name", row -> row.value().name())
                        .column(
                                "bytes_on_disk",
                                Types.UINT64,
                                row -> row.value()
                                        .files()
                                        .map(WrittenPart::bytesOnDisk)
                                        .orElse(0L))
                        .text("disk", row -> DISK)
                        .text("path", row -> row.value().folder())
                        .text(
                                "reason",
                                row -> row.value().files().isPresent()
                                                || row.value().isForeign()
                                        ? ""
                                        : "broken"),
                row -> row.value().name());
    }

    private static <R> SystemTable<R> withBlocks(SystemTable<R> table, Function<R, PartName> name) {
        return table.column(
                        "min_block_number", Types.INT64, row -> name.apply(row).minBlock())
                .column("max_block_number", Types.INT64, row -> name.apply(row).maxBlock())
                .column("level", Types.UINT32, row -> name.apply(row).level());
    }

    private static long size(MergeTreeTable.PartDetails part, Function<PartStatistics, Long> size) {
        return part.statistics().map(size).orElse(0L);
    }

    /** Returns a bound of the column of some type that the partition key reads, if it reads exactly one such. */
    private static Optional<Object> extreme(MergeTreeTable.PartDetails part, Predicate<DataType> isWanted, int row) {
        List<Column> columns = part.statistics().stream()
                .flatMap(statistics -> statistics.partition().extremes().columns().stream())
                .filter(column -> isWanted.test(column.type()))
                .toList();
        return columns.size() == 1 ? Optional.ofNullable(columns.get(0).get(row)) : Optional.empty();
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
}
