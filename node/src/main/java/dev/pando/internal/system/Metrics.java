package dev.pando.internal.system;

import dev.pando.core.Metric;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.type.Types;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.process.Events;
import dev.pando.internal.process.Processes;
import dev.pando.mergetree.internal.activity.RunningRewrite;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The figures of {@code system.metrics} and {@code system.events}. */
record Metrics(NodeCatalog catalog, Processes processes) {
    List<Metric> all() {
        return Stream.concat(
                        gauges(),
                        Stream.of(Events.Event.values())
                                .<Metric>map(event -> new Figure(
                                        event.label(),
                                        event.description(),
                                        true,
                                        () -> processes.events().get(event))))
                .toList();
    }

    Relation table(boolean ofCounters) {
        return new SystemTable<>(request -> all().stream().filter(metric -> metric.isCounter() == ofCounters))
                .text(ofCounters ? "event" : "metric", Metric::name)
                .column("value", ofCounters ? Types.UINT64 : Types.INT64, Metric::value)
                .text("description", Metric::description);
    }

    private Stream<Metric> gauges() {
        return Stream.of(
                gauge(
                        "Query",
                        "Statements that are running",
                        () -> processes.running().size()),
                gauge("MemoryTracking", "Bytes that queries and Memory tables hold", processes.memory()::used),
                gauge(
                        "PartsActive",
                        "Parts that tables serve",
                        () -> each(MergeTreeTable.class, MergeTreeTable::parts).count()),
                gauge(
                        "Merge",
                        "Merges that are running",
                        () -> rewrites()
                                .filter(rewrite -> !rewrite.isMutation())
                                .count()),
                gauge(
                        "PartMutation",
                        "Parts that are being mutated",
                        () -> rewrites().filter(RunningRewrite::isMutation).count()),
                gauge(
                        "ReadonlyReplica",
                        "Replicas that take no writes",
                        () -> each(ReplicatedTable.class, table -> List.of(table.status()))
                                .filter(status -> status.readOnlyReason().isPresent())
                                .count()),
                gauge(
                        "ReplicasSumQueueSize",
                        "Parts that replicas have yet to fetch or rebuild",
                        () -> each(
                                        ReplicatedTable.class,
                                        table -> table.status().queue())
                                .count()),
                gauge(
                        "DistributedFilesToInsert",
                        "Deliveries that wait in outboxes",
                        () -> each(
                                        DistributedTable.class,
                                        table -> table.outbox().queues())
                                .mapToLong(queue -> queue.waiting())
                                .sum()),
                gauge(
                        "BrokenDistributedFilesToInsert",
                        "Deliveries that were set aside",
                        () -> each(
                                        DistributedTable.class,
                                        table -> table.outbox().queues())
                                .mapToLong(queue -> queue.broken())
                                .sum()));
    }

    private Stream<RunningRewrite> rewrites() {
        return each(MergeTreeTable.class, table -> table.activity().running());
    }

    private <T extends Storage, V> Stream<V> each(Class<T> engine, Function<T, List<V>> values) {
        return new TableRows(catalog).rows(engine, values).map(TableRows.Row::value);
    }

    private static Metric gauge(String name, String description, LongSupplier source) {
        return new Figure(name, description, false, source);
    }

    private record Figure(String name, String description, boolean isCounter, LongSupplier source) implements Metric {
        @Override
        public long value() {
            return source.getAsLong();
        }
    }
}
