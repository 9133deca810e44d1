package dev.pando.internal.system;

import dev.pando.core.Address;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Types;
import dev.pando.internal.cluster.ClusterTask;
import dev.pando.internal.cluster.HostResult;
import dev.pando.internal.cluster.OnCluster;
import dev.pando.internal.cluster.QueuedTask;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code system.distributed_ddl_queue}: a row for each host of each ON CLUSTER statement that the log remembers. */
final class TaskTable {
    private TaskTable() {}

    private record Row(QueuedTask queued, Address host) {
        ClusterTask task() {
            return queued.task();
        }

        @Nullable
        Object ofResult(Function<HostResult, Object> value) {
            return queued.resultOf(host).map(value).orElse(null);
        }
    }

    static Relation of(OnCluster onCluster) {
        return new SystemTable<>(request -> onCluster.queue().stream()
                        .flatMap(queued -> queued.task().hosts().stream().map(host -> new Row(queued, host))))
                .text(
                        "entry",
                        row -> String.format(
                                Locale.ROOT, "query-%010d", row.queued().number()))
                .column(
                        "initiator_host",
                        new NullableType(Types.STRING),
                        row -> row.task().initiator().map(Address::host).orElse(null))
                .column(
                        "initiator_port",
                        new NullableType(Types.UINT16),
                        row -> row.task().initiator().map(Address::port).orElse(null))
                .text("cluster", row -> row.task().cluster())
                .text("query", row -> row.task().sql())
                .column(
                        "settings",
                        new MapType(Types.STRING, Types.STRING),
                        row -> row.task().settings().values())
                .column(
                        "query_create_time",
                        Types.DATE_TIME,
                        row -> row.task().issuedAt().truncatedTo(ChronoUnit.SECONDS))
                .text("host", row -> row.host().host())
                .column("port", Types.UINT16, row -> row.host().port())
                .text("status", row -> row.queued().resultOf(row.host()).isPresent() ? "Finished" : "Inactive")
                .column("exception_code", new NullableType(Types.UINT16), row -> row.ofResult(HostResult::status))
                .column(
                        "exception_text",
                        new NullableType(Types.STRING),
                        row -> row.ofResult(result -> TableRows.message(result.error())))
                .column(
                        "query_finish_time",
                        new NullableType(Types.DATE_TIME),
                        row -> row.ofResult(result -> result.endedAt().truncatedTo(ChronoUnit.SECONDS)))
                .column(
                        "query_duration_ms",
                        new NullableType(Types.UINT64),
                        row -> row.ofResult(HostResult::milliseconds));
    }
}
