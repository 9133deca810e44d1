package dev.pando.internal.system;

import dev.pando.core.internal.storage.Relation;
import dev.pando.core.type.Types;
import dev.pando.internal.process.FinishedQuery;
import dev.pando.internal.process.Processes;
import dev.pando.internal.process.QueryKind;
import dev.pando.internal.process.RunningQuery;
import dev.pando.internal.process.Usage;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;

/** The system tables that show statements: those that run, and those that ended lately. */
record ProcessTables(Processes processes, ZoneId zone) {
    Relation running() {
        return withUsage(
                new SystemTable<>(request -> processes.running().stream())
                        .column("is_initial_query", Types.UINT8, query -> query.kind() != QueryKind.SHARD)
                        .text("query_id", RunningQuery::id)
                        .text("current_database", query -> query.context().database())
                        .text("query", RunningQuery::text)
                        .text("query_kind", query -> query.kind().label())
                        .column(
                                "elapsed",
                                Types.FLOAT64,
                                query -> query.usage().elapsed().toNanos() / 1e9)
                        .column(
                                "is_cancelled",
                                Types.UINT8,
                                query -> query.context().control().isCancelled())
                        .column(
                                "total_rows_approx",
                                Types.UINT64,
                                query -> query.usage().expectedRows())
                        .column(
                                "memory_usage",
                                Types.INT64,
                                query -> query.context().control().memory().used())
                        .column(
                                "peak_memory_usage",
                                Types.INT64,
                                query -> query.usage().peakMemory()),
                RunningQuery::usage);
    }

    Relation queryLog() {
        return withUsage(
                new SystemTable<>(request -> processes.finished().stream())
                        .text(
                                "type",
                                query -> query.errorCode() == 0
                                        ? "QueryFinish"
                                        : query.usage().readRows() == 0
                                                ? "ExceptionBeforeStart"
                                                : "ExceptionWhileProcessing")
                        .column("event_date", Types.DATE, query -> LocalDate.ofInstant(end(query), zone))
                        .column(
                                "event_time",
                                Types.DATE_TIME,
                                query -> end(query).truncatedTo(ChronoUnit.SECONDS))
                        .column(
                                "event_time_microseconds",
                                Types.dateTime64(6),
                                query -> end(query).truncatedTo(ChronoUnit.MICROS))
                        .column(
                                "query_start_time",
                                Types.DATE_TIME,
                                query -> query.startedAt().truncatedTo(ChronoUnit.SECONDS))
                        .column(
                                "query_duration_ms",
                                Types.UINT64,
                                query -> query.usage().elapsed().toMillis())
                        .column("is_initial_query", Types.UINT8, query -> query.kind() != QueryKind.SHARD)
                        .text("query_id", FinishedQuery::id)
                        .text("current_database", FinishedQuery::database)
                        .text("query", FinishedQuery::text)
                        .text("query_kind", query -> query.kind().label())
                        .column(
                                "result_rows",
                                Types.UINT64,
                                query -> query.usage().resultRows())
                        .column(
                                "memory_usage",
                                Types.UINT64,
                                query -> query.usage().peakMemory())
                        .column("exception_code", Types.INT32, FinishedQuery::errorCode)
                        .text("exception", FinishedQuery::error),
                FinishedQuery::usage);
    }

    private static Instant end(FinishedQuery query) {
        return query.startedAt().plus(query.usage().elapsed());
    }

    private static <T> Relation withUsage(SystemTable<T> table, Function<T, Usage> usage) {
        return table.column("read_rows", Types.UINT64, row -> usage.apply(row).readRows())
                .column("read_bytes", Types.UINT64, row -> usage.apply(row).readBytes())
                .column("written_rows", Types.UINT64, row -> usage.apply(row).writtenRows())
                .column("written_bytes", Types.UINT64, row -> usage.apply(row).writtenBytes());
    }
}
