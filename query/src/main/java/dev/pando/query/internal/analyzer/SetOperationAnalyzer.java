package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.type.Field;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.QueryNode.SetOperator;
import dev.pando.query.internal.syntax.SelectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** UNION, INTERSECT and EXCEPT. The columns have the first input's names, and types that hold those of all. */
record SetOperationAnalyzer(Analysis analysis) {
    AnalyzedQuery analyze(QueryNode.SetOperation operation, QueryScope scope) {
        QueryNode first = operation;
        while (first instanceof QueryNode.SetOperation nested) {
            first = nested.inputs().get(0);
        }
        List<AnalyzedQuery> inputs = new ArrayList<>();
        for (QueryNode input : operation.inputs()) {
            inputs.add(analysis.query(input, inputs.isEmpty() ? scope : scope.with(((SelectNode) first).with())));
        }
        List<Field> fields = commonFields(inputs);
        List<Plan> plans = inputs.stream()
                .map(input -> input.convertedTo(fields, analysis.functions))
                .toList();
        return new AnalyzedQuery(
                combine(operator(operation.operator(), scope.context()), plans),
                inputs.get(0).names());
    }

    private List<Field> commonFields(List<AnalyzedQuery> inputs) {
        List<String> names = inputs.get(0).names();
        for (AnalyzedQuery input : inputs) {
            if (input.names().size() != names.size()) {
                throw new PandoException(
                        ErrorCode.UNION_ALL_RESULT_STRUCTURES_MISMATCH,
                        "Combined queries need as many columns each, but have %s and %s"
                                .formatted(names, input.names()));
            }
        }
        List<List<Field>> fields = inputs.stream().map(AnalyzedQuery::fields).toList();
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Field(
                        analysis.freshName(names.get(i)),
                        analysis.functions.commonType(
                                fields.stream().map(own -> own.get(i).type()).toList())))
                .toList();
    }

    private static SetOperator operator(SetOperator written, QueryContext context) {
        return written != SetOperator.UNION
                ? written
                : switch (context.get(QuerySettings.UNION_DEFAULT_MODE)) {
                    case "ALL" -> SetOperator.UNION_ALL;
                    case "DISTINCT" -> SetOperator.UNION_DISTINCT;
                    default ->
                        throw new PandoException(
                                ErrorCode.EXPECTED_ALL_OR_DISTINCT,
                                "Write UNION ALL or UNION DISTINCT, or set union_default_mode");
                };
    }

    private static Plan combine(SetOperator operator, List<Plan> plans) {
        return switch (operator) {
            case UNION, UNION_ALL -> new Plan.Union(plans);
            case UNION_DISTINCT -> distinct(new Plan.Union(plans));
            case EXCEPT_ALL -> sift(plans.get(0), plans, false);
            case EXCEPT_DISTINCT -> sift(distinct(plans.get(0)), plans, false);
            case INTERSECT_ALL -> sift(plans.get(0), plans, true);
            case INTERSECT_DISTINCT -> sift(distinct(plans.get(0)), plans, true);
        };
    }

    private static Plan sift(Plan first, List<Plan> plans, boolean keepsMembers) {
        return plans.stream().skip(1).reduce(first, (kept, other) -> new Plan.Membership(kept, other, keepsMembers));
    }

    private static Plan distinct(Plan plan) {
        return Plan.LimitBy.distinct(
                plan, plan.fields().stream().map(Field::name).toList());
    }
}
