package dev.pando.internal.system;

import dev.pando.core.internal.storage.Relation;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.mergetree.internal.merge.BackgroundRewrites;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The system tables that show what is being done to parts, and what was done lately. */
record ActivityTables(TableRows rows, ZoneId zone) {
    private static final DataType NAMES = Types.array(Types.STRING);

    Relation merges() {
        return rows.of(MergeTreeTable.class, table -> table.activity().running())
                .column(
                        "elapsed",
                        Types.FLOAT64,
                        row -> Duration.between(
                                                row.value().startedAt(),
                                                row.table()
                                                        .environment()
                                                        .seams()
                                                        .clock()
                                                        .now())
                                        .toNanos()
                                / 1e9)
                .column("num_parts", Types.UINT64, row -> row.value().sources().size())
                .column("source_part_names", NAMES, row -> names(row.value().sources()))
                .text("result_part_name", row -> row.value().result())
                .text("partition_id", row -> row.value().result().partitionId())
                .column("is_mutation", Types.UINT8, row -> row.value().isMutation())
                .column(
                        "total_size_bytes_compressed",
                        Types.UINT64,
                        row -> row.value().recipe().sources().stream()
                                .mapToLong(CommittedPart::bytesOnDisk)
                                .sum());
    }

    Relation partLog() {
        return rows.of(MergeTreeTable.class, table -> table.activity().events())
                .text("event_type", row -> row.value().kind())
                .column(
                        "event_date",
                        Types.DATE,
                        row -> LocalDate.ofInstant(row.value().at(), zone))
                .column("event_time", Types.DATE_TIME, row -> row.value().at().truncatedTo(ChronoUnit.SECONDS))
                .column(
                        "event_time_microseconds",
                        Types.dateTime64(6),
                        row -> row.value().at().truncatedTo(ChronoUnit.MICROS))
                .column(
                        "duration_ms",
                        Types.UINT64,
                        row -> Math.max(0, row.value().duration().toMillis()))
                .text("part_name", row -> row.value().part())
                .text("partition_id", row -> row.value().part().partitionId())
                .column(
                        "rows",
                        Types.UINT64,
                        row -> row.value().files().map(WrittenPart::rows).orElse(0L))
                .column(
                        "size_in_bytes",
                        Types.UINT64,
                        row -> row.value().files().map(WrittenPart::bytesOnDisk).orElse(0L))
                .column("merged_from", NAMES, row -> names(row.value().sources()))
                .column(
                        "error",
                        Types.UINT16,
                        row -> row.value()
                                .error()
                                .map(error -> error.code().number())
                                .orElse(0))
                .text("exception", row -> TableRows.message(row.value().error()));
    }

    Relation mutations() {
        return rows.of(MergeTreeTable.class, MergeTreeTable::mutations)
                .text("mutation_id", row -> row.value().name())
                .text("command", row -> row.value().mutation().text())
                .column(
                        "create_time",
                        Types.DATE_TIME,
                        row -> row.value().mutation().madeAt())
                .column("parts_to_do_names", NAMES, row -> names(row.value().partsToDo()))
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
                        row -> TableRows.message(row.value().failure().map(BackgroundRewrites.MutationFailure::error)));
    }

    private static List<String> names(List<PartName> parts) {
        return parts.stream().map(PartName::toString).toList();
    }
}
