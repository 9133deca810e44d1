package dev.pando.testkit.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.storage.Storage;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.replicated.internal.replica.ReplicaStatus;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Lists what the tables of the running nodes still have to do. */
final class Backlog {
    private Backlog() {}

    static List<String> of(List<ClusterMember.Running> processes) {
        List<String> backlog = new ArrayList<>();
        Map<String, Long> lastEntries = new HashMap<>();
        List<Runnable> comparisons = new ArrayList<>();
        for (ClusterMember.Running process : processes) {
            String node = process.member().name();
            process.life().pools().forEach(pool -> pool.failedJobs().forEach(job -> backlog.add(node + ": " + job)));
            for (Storage table : process.node().services().catalog().tables()) {
                Consumer<String> report = work -> backlog.add("%s: %s %s".formatted(node, table.name(), work));
                if (table instanceof DistributedTable distributed) {
                    reportDeliveries(distributed, report);
                }
                if (table instanceof MergeTreeTable mergeTree) {
                    reportMutations(mergeTree, report);
                }
                if (table instanceof ReplicatedTable replica) {
                    ReplicaStatus status = replica.status();
                    String log = replica.incarnation().toString();
                    reportReplication(status, report);
                    lastEntries.merge(log, status.logIndex(), Math::max);
                    comparisons.add(() -> {
                        long last = requireNonNull(lastEntries.get(log));
                        if (status.logIndex() < last) {
                            report.accept("is at entry %d of %d".formatted(status.logIndex(), last));
                        }
                    });
                }
            }
        }
        comparisons.forEach(Runnable::run);
        return backlog;
    }

    private static void reportDeliveries(DistributedTable table, Consumer<String> report) {
        table.outbox().queues().stream()
                .filter(queue -> queue.waiting() > 0 && !queue.isPaused())
                .forEach(queue ->
                        report.accept("has %d deliveries for %s".formatted(queue.waiting(), queue.destination())));
    }

    private static void reportMutations(MergeTreeTable table, Consumer<String> report) {
        table.mutations().stream()
                .filter(mutation -> !mutation.isDone())
                .forEach(mutation -> report.accept("has mutation %s to do on %s%s"
                        .formatted(
                                mutation.name(),
                                mutation.partsToDo(),
                                mutation.failure()
                                        .map(failure -> ", which fails: "
                                                + failure.error().reason())
                                        .orElse(""))));
    }

    private static void reportReplication(ReplicaStatus status, Consumer<String> report) {
        status.readOnlyReason().ifPresent(reason -> report.accept("is read-only: " + reason.reason()));
        long parts = status.queue().stream()
                .filter(entry -> entry.postponed().isEmpty())
                .count();
        if (parts > 0) {
            report.accept("lacks %d parts".formatted(parts));
        }
    }
}
