package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.internal.storage.IndexStep;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.plan.Optimizer;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.PlanPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** EXPLAIN. It runs a plan's IN subqueries and consults its tables' indexes, and reads no other row. */
public final class Explanation {
    private static final List<Field> LINES = List.of(new Field("explain", Types.STRING));
    private static final List<Field> ESTIMATES = List.of(
            new Field("database", Types.STRING),
            new Field("table", Types.STRING),
            new Field("parts", Types.UINT64),
            new Field("rows", Types.UINT64),
            new Field("marks", Types.UINT64));

    private final Plan root;
    private final Execution.Environment environment;

    public Explanation(Plan plan, Execution.Environment environment) {
        this.root = Optimizer.optimize(plan, environment.functions());
        this.environment = environment;
    }

    /** Returns text as the result of an EXPLAIN. */
    public static BlockStream ofLines(List<String> lines) {
        return BlockStream.of(LINES, List.of(Block.of(Column.of(Types.STRING, lines.toArray()))));
    }

    /** Returns a line for each step, with its inputs indented beneath it. */
    public BlockStream steps(boolean withIndexes) {
        return ofLines(new PlanPrinter(environment.context().zone(), scan -> withIndexes ? indexLines(scan) : List.of())
                .print(root));
    }

    /** Returns what would be read of each table that has parts. */
    public BlockStream estimate() {
        Block.Builder rows = Block.builder(ESTIMATES);
        scans(root).forEach(scan -> {
            List<IndexStep> steps = indexSteps(scan);
            if (!steps.isEmpty()) {
                IndexStep last = steps.get(steps.size() - 1);
                rows.addRow(scan.name().database(), scan.name().table(), last.parts(), last.rows(), last.granules());
            }
        });
        return BlockStream.of(ESTIMATES, List.of(rows.build()));
    }

    private static Stream<Plan.TableScan> scans(Plan plan) {
        return plan instanceof Plan.TableScan scan
                ? Stream.of(scan)
                : plan.inputs().stream().flatMap(Explanation::scans);
    }

    private List<String> indexLines(Plan.TableScan scan) {
        List<IndexStep> steps = indexSteps(scan);
        List<String> lines = new ArrayList<>(steps.size() > 1 ? List.of("Indexes:") : List.of());
        for (int i = 1; i < steps.size(); i++) {
            IndexStep step = steps.get(i);
            lines.add("  " + step.index());
            step.details().forEach(detail -> lines.add("    " + detail));
            lines.add("    Parts: " + step.parts() + "/" + steps.get(i - 1).parts());
            lines.add(
                    "    Granules: " + step.granules() + "/" + steps.get(i - 1).granules());
        }
        return lines;
    }

    private List<IndexStep> indexSteps(Plan.TableScan scan) {
        List<IndexStep> steps = new ArrayList<>();
        try (Workspace workspace = new Workspace(environment.context())) {
            scan.relation()
                    .scan(new Operators(environment, workspace).request(scan).explainedTo(steps::add))
                    .close();
        }
        return steps;
    }
}
