package dev.pando.query.internal.analyzer;

import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.type.Field;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.Plan.Computed;
import java.util.List;
import java.util.stream.IntStream;

/** A plan, and the names that the user knows its columns by, which may repeat. */
public record AnalyzedQuery(Plan plan, List<String> names) {
    public List<Field> fields() {
        List<Field> fields = plan.fields();
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Field(names.get(i), fields.get(i).type()))
                .toList();
    }

    List<Expression.Input> inputs() {
        return plan.fields().stream().map(Expression.Input::of).toList();
    }

    /** Applies the settings {@code limit} and {@code offset}. */
    public AnalyzedQuery cutBy(Settings settings) {
        long limit = settings.get(QuerySettings.LIMIT);
        long offset = settings.get(QuerySettings.OFFSET);
        return limit == 0 && offset == 0
                ? this
                : new AnalyzedQuery(new Plan.Limit(plan, offset, limit == 0 ? Plan.NO_LIMIT : limit, List.of()), names);
    }

    /** Returns the plan with its columns given the names and types of {@code target}. */
    Plan convertedTo(List<Field> target, Functions functions) {
        List<Expression.Input> inputs = inputs();
        return new Plan.Project(
                plan,
                IntStream.range(0, target.size())
                        .mapToObj(i -> new Computed(
                                target.get(i).name(),
                                functions.cast(inputs.get(i), target.get(i).type())))
                        .toList());
    }
}
