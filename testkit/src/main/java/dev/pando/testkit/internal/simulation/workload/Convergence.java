package dev.pando.testkit.internal.simulation.workload;

import dev.pando.testkit.internal.simulation.model.Moments;
import dev.pando.testkit.internal.simulation.model.Read;
import dev.pando.testkit.internal.simulation.model.Row;
import dev.pando.testkit.internal.simulation.model.Write;
import dev.pando.testkit.simulation.Scenario;
import dev.pando.testkit.simulation.Step;
import java.util.List;

/** What must hold once every fault has healed. */
record Convergence(Tables tables, Reads reads) {
    private static final String PARTS = "SELECT concat(table, '/', name, ' ', hash_of_all_files) FROM system.parts"
            + " WHERE table IN ('events', 'copies') ORDER BY table, name";

    void declare(Scenario scenario) {
        scenario.atRest("every row is there once", this::checkRows);
        scenario.atRest("replicas hold the same parts", this::checkParts);
        scenario.atRest("every node takes an insert", step -> step.nodes().forEach(node -> insertOn(step, node)));
        scenario.atRest(
                "cut all power",
                step -> step.nodes().forEach(node -> {
                    step.note(node, "power cut");
                    step.cluster().node(node).cutPower();
                    step.start(node);
                }));
        scenario.atRest("a power cut changes nothing", this::checkRows);
    }

    private void checkRows(Step step) {
        for (String node : step.nodes()) {
            for (String table : tables.stored()) {
                Read read = reads.check(step, node, table, "", Moments.AT_REST);
                if (table.equals(Tables.EVENTS)
                        && tables.groupOf(node).events().showsLoss(read)
                        && lostParts(step, node) == 0) {
                    throw new AssertionError("Rows are lost in silence: %s counts no lost part".formatted(node));
                }
            }
        }
        if (tables.scheme.isDistributed) {
            reads.checkDistributed(step, step.anyNode(), Moments.AT_REST);
        }
    }

    private static long lostParts(Step step, String node) {
        return step.query(
                        node,
                        "SELECT lost_part_count FROM system.replicas WHERE table = 'events'",
                        rows -> rows.getLong(0))
                .get(0);
    }

    private void checkParts(Step step) {
        for (Group group : tables.groups) {
            List<List<String>> parts = group.nodes().stream()
                    .map(node -> step.query(node, PARTS, rows -> String.valueOf(rows.getString(0))))
                    .toList();
            if (parts.stream().distinct().count() > 1) {
                throw new AssertionError("Replicas differ: %s hold %s".formatted(group.nodes(), parts));
            }
        }
    }

    private void insertOn(Step step, String node) {
        Group group = tables.groupOf(node);
        long number = (long) step.number() + step.nodes().indexOf(node);
        List<Row> rows = List.of(new Row(number * 100 + group.shard(), 0));
        Write write = new Write(tables.moments);
        tables.stored().forEach(table -> group.ledger(table).add(write, rows));
        write.attempt(node);
        step.execute(node, Tables.insert(Tables.EVENTS, rows, "insert_deduplicate = 0"));
        write.acknowledged(/* byQuorum= */ false);
    }
}
