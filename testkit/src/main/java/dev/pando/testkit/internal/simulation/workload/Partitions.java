package dev.pando.testkit.internal.simulation.workload;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.internal.simulation.model.Edit;
import dev.pando.testkit.internal.simulation.model.Row;
import dev.pando.testkit.internal.simulation.model.Write;
import dev.pando.testkit.simulation.Scenario;
import dev.pando.testkit.simulation.Step;
import java.util.ArrayList;
import java.util.List;

/** Commands on whole partitions. They leave partition 0 alone, so that nothing ever excuses the absence of its rows. */
record Partitions(Tables tables) {
    void declareDrops(Scenario scenario) {
        scenario.operation("drop partition", 2, step -> {
            String node = step.anyNode();
            int partition = pick(step);
            Edit drop = begin(Edit.Kind.DROP, node, partition);
            step.execute(node, "ALTER TABLE events DROP PARTITION " + partition);
            drop.finished();
        });
    }

    void declareReplacements(Scenario scenario) {
        scenario.operation("replace partition", 2, this::replace);
    }

    void declareDetaches(Scenario scenario) {
        List<Edit> detaches = new ArrayList<>();
        scenario.operation("detach and attach", 2, step -> {
            String node = step.anyNode();
            int partition = pick(step);
            Edit detach = begin(Edit.Kind.DETACH, node, partition);
            detaches.add(detach);
            step.attempt(node, "ALTER TABLE events DETACH PARTITION " + partition);
            step.pause();
            step.execute(node, "ALTER TABLE events ATTACH PARTITION " + partition);
            detach.finished();
            detaches.remove(detach);
        });
        scenario.atRest("attach what is detached", step -> {
            step.nodes().forEach(node -> step.execute(node, "ALTER TABLE events ATTACH PARTITION ALL"));
            detaches.forEach(Edit::finished);
        });
    }

    private void replace(Step step) {
        String node = step.anyNode();
        Group group = tables.groupOf(node);
        int partition = pick(step);
        List<Row> rows = Tables.newRows(step, group::shard, () -> partition);
        String source = "source_" + step.number();
        step.execute(node, "CREATE TABLE %s AS events ENGINE = MergeTree %s".formatted(source, Tables.KEYS));
        step.execute(node, Tables.insert(source, rows, "insert_deduplicate = 0"));
        Write write = new Write(tables.moments);
        write.attempt(node);
        Edit drop = group.events().beginReplacement(node, partition, write, rows);
        try {
            step.execute(node, "ALTER TABLE events REPLACE PARTITION %d FROM %s".formatted(partition, source));
            drop.finished();
            write.acknowledged(/* byQuorum= */ false);
        } catch (PandoException e) {
            // An ALTER has come between the two statements.
            if (e.code() != ErrorCode.INCOMPATIBLE_COLUMNS) {
                throw e;
            }
        }
        step.execute(node, "DROP TABLE " + source);
    }

    private Edit begin(Edit.Kind kind, String node, int partition) {
        return tables.groupOf(node).events().begin(kind, node, row -> row.partition() == partition);
    }

    private static int pick(Step step) {
        return 1 + step.random().nextInt(Tables.PARTITIONS - 1);
    }
}
