package dev.pando.query.internal.plan;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.storage.ScanRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** PREWHERE on a table that is read with FINAL, where it selects rows before they are combined. Elsewhere it is WHERE. */
public final class Prewhere {
    private Prewhere() {}

    public static Plan apply(Plan rows, Expression condition) {
        return isFinal(rows) ? intoScan(rows, condition) : new Plan.Filter(rows, List.of(condition));
    }

    private static boolean isFinal(Plan plan) {
        return plan instanceof Plan.TableScan scan
                ? scan.combined().isPresent()
                : firstInput(plan).filter(Prewhere::isFinal).isPresent();
    }

    @SuppressWarnings("ReferenceEquality") // Only the first input takes the condition, even if another equals it.
    private static Plan intoScan(Plan plan, Expression condition) {
        if (plan instanceof Plan.TableScan scan) {
            if (!scan.columns().keySet().containsAll(Expressions.inputNames(List.of(condition)))) {
                throw new PandoException(
                        ErrorCode.ILLEGAL_PREWHERE, "PREWHERE may only use the columns of the first table");
            }
            return scan.withCombined(new ScanRequest.Final(Optional.of(condition)));
        }
        Map<String, Expression> definitions = new HashMap<>();
        if (plan instanceof Plan.Project project) {
            project.columns().forEach(column -> definitions.put(column.name(), column.expression()));
        }
        Plan first = firstInput(plan).orElseThrow();
        return plan.mapInputs(
                input -> input == first ? intoScan(input, Expressions.substitute(condition, definitions)) : input);
    }

    private static Optional<Plan> firstInput(Plan plan) {
        if (plan instanceof Plan.Project project) {
            return Optional.of(project.input());
        }
        if (plan instanceof Plan.ArrayJoin join) {
            return Optional.of(join.input());
        }
        return plan instanceof Plan.Join join ? Optional.of(join.left()) : Optional.empty();
    }
}
