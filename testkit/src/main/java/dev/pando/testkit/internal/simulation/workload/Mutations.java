package dev.pando.testkit.internal.simulation.workload;

import dev.pando.testkit.internal.simulation.model.Edit;
import dev.pando.testkit.simulation.Scenario;
import dev.pando.testkit.simulation.Step;

/** Updates that count how often they reach a row, and deletes. */
record Mutations(Tables tables) {
    void declare(Scenario scenario) {
        scenario.operation("update", 2, step -> mutate(step, Edit.Kind.UPDATE, "UPDATE version = version + 1", 3));
        scenario.operation("delete", 1, step -> mutate(step, Edit.Kind.DELETE, "DELETE", 13));
    }

    private void mutate(Step step, Edit.Kind kind, String command, int modulus) {
        String node = step.anyNode();
        int remainder = step.random().nextInt(modulus);
        int sync = step.random().nextInt(3);
        Edit edit = tables.groupOf(node).events().begin(kind, node, row -> row.id() % modulus == remainder);
        step.execute(
                node,
                "ALTER TABLE events %s WHERE id %% %d = %d SETTINGS mutations_sync = %d"
                        .formatted(command, modulus, remainder, sync));
        if (sync == 2 || (sync == 1 && !tables.scheme.isReplicated)) {
            edit.finished();
        } else {
            edit.accepted();
        }
    }
}
