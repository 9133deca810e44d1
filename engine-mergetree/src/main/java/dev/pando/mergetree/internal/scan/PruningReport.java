package dev.pando.mergetree.internal.scan;

import dev.pando.core.internal.storage.IndexStep;
import dev.pando.mergetree.internal.index.Filter;
import dev.pando.mergetree.internal.index.SkipPruner;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.skip.SkipIndex;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Tells EXPLAIN what each index keeps, by pruning with one more of them at a time. */
record PruningReport(TableSchema schema, Consumer<IndexStep> steps) {
    void whole(List<PartScan.Task> tasks) {
        report("", List.of(), tasks);
    }

    void partition(List<PartScan.Task> tasks) {
        if (!schema.definition().keys().partition().isEmpty()) {
            report(
                    "Partition",
                    List.of("Keys: "
                            + String.join(", ", schema.definition().keys().partition())),
                    tasks);
        }
    }

    void primaryKeyAndSkipIndexes(
            List<Filter> filters, SkipPruner all, Function<SkipPruner, List<PartScan.Task>> prune) {
        if (!schema.definition().keys().primary().isEmpty()) {
            report(
                    "PrimaryKey",
                    List.of("Keys: "
                            + String.join(", ", schema.definition().keys().primary())),
                    prune.apply(SkipPruner.NONE));
        }
        List<SkipIndex> used = schema.skipIndexes().stream()
                .filter(index -> all.uses(index.name()))
                .toList();
        for (int count = 1; count <= used.size(); count++) {
            report(
                    "Skip",
                    List.of("Name: " + used.get(count - 1).name()),
                    prune.apply(SkipPruner.of(filters, schema, used.subList(0, count))));
        }
    }

    private void report(String index, List<String> details, List<PartScan.Task> tasks) {
        steps.accept(new IndexStep(
                index,
                details,
                tasks.stream()
                        .map(task -> task.view().committed().partName())
                        .distinct()
                        .count(),
                tasks.stream().mapToLong(task -> task.to() - task.from()).sum(),
                tasks.stream().mapToLong(PartScan.Task::rows).sum()));
    }
}
