package dev.pando.testkit.internal.simulation.workload;

import dev.pando.Rows;
import dev.pando.testkit.simulation.Scenario;
import dev.pando.testkit.simulation.Step;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Changes of columns. A column named {@code added_N} or {@code renamed_N} holds {@code id + N} in every row. */
final class Alters {
    private static final int FIXED_COLUMNS = 4;

    private final Tables tables;

    /** For each node, whether it must have a column at rest. One that a failed statement may have changed is left out. */
    private final Map<String, Map<String, Boolean>> expected = new TreeMap<>();

    Alters(Tables tables) {
        this.tables = tables;
    }

    void declare(Scenario scenario) {

        scenario.operation("add, rename and drop a column", 2, this::changeColumn);
        scenario.operation(
                "retype a column",
                1,
                step -> step.execute(
                        step.anyNode(),
                        "ALTER TABLE events MODIFY COLUMN version " + step.anyOf(List.of("UInt32", "UInt64"))));
        scenario.atRest(
                "columns are as altered",
                step -> expected.forEach((node, columns) -> {
                    List<String> names =
                            step.query(node, "DESCRIBE TABLE events", rows -> String.valueOf(rows.getString(0)));
                    columns.forEach((column, isThere) -> {
                        if (names.contains(column) != isThere) {
                            throw new AssertionError(
                                    "An ALTER of %s is lost: %s has the columns %s".formatted(column, node, names));
                        }
                    });
                }));
    }

    /** Checks the current row of a {@code SELECT *}. */
    static void checkAddedColumns(Rows rows) {
        for (int column = FIXED_COLUMNS; column < rows.columns().size(); column++) {
            String name = rows.columns().get(column).name();
            if (rows.getLong(column) != rows.getLong(0) + Long.parseLong(name.substring(name.indexOf('_') + 1))) {
                throw new AssertionError("A column is wrong: row %d has %d in %s"
                        .formatted(rows.getLong(0), rows.getLong(column), name));
            }
        }
    }

    private void changeColumn(Step step) {
        Group group = tables.groupOf(step.anyNode());
        String added = "added_" + step.number();
        String renamed = "renamed_" + step.number();
        boolean isEverywhere = tables.scheme.isDistributed && step.random().nextBoolean();
        String add = "ADD COLUMN IF NOT EXISTS %s UInt64 DEFAULT id + %d".formatted(added, step.number());
        if (isEverywhere) {
            step.execute(step.anyNode(), "ALTER TABLE events ON CLUSTER %s %s".formatted(tables.cluster(), add));
            tables.groups.forEach(each -> expect(each, columns -> columns.put(added, true)));
            return;
        }
        alter(step, group, add);
        expect(group, columns -> columns.put(added, true));
        if (step.random().nextBoolean()) {
            step.pause();
            expect(group, columns -> columns.remove(added));
            alter(step, group, "RENAME COLUMN %s TO %s".formatted(added, renamed));
            expect(group, columns -> columns.put(added, false));
            step.pause();
            alter(step, group, "DROP COLUMN " + renamed);
            expect(group, columns -> columns.put(renamed, false));
        }
    }

    private static void alter(Step step, Group group, String command) {
        step.execute(step.anyOf(group.nodes()), "ALTER TABLE events " + command);
    }

    private void expect(Group group, Consumer<Map<String, Boolean>> change) {
        group.nodes().forEach(node -> change.accept(expected.computeIfAbsent(node, key -> new TreeMap<>())));
    }
}
