package dev.pando.mergetree.internal.index;

import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.skip.BloomKind;
import dev.pando.mergetree.internal.skip.MinMaxKind;
import dev.pando.mergetree.internal.skip.SetKind;
import dev.pando.mergetree.internal.skip.SkipIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Restates a filter over skip indexes. It follows AND, OR and NOT itself, so that they may span several indexes. */
final class SkipConditions {
    private final Filter filter;
    private final TableSchema schema;
    private final List<SkipIndex> indexes;

    SkipConditions(Filter filter, TableSchema schema, List<SkipIndex> indexes) {
        this.filter = filter;
        this.schema = schema;
        this.indexes = indexes;
    }

    SkipCondition restate() {
        return restate(filter.condition(), false);
    }

    private SkipCondition restate(Expression condition, boolean negated) {
        String function = condition instanceof Expression.Call call ? call.function() : "";
        if (function.equals("not")) {
            return restate(condition.children().get(0), !negated);
        }
        if (!function.equals("and") && !function.equals("or")) {
            return test(signed(condition, negated));
        }
        List<Expression> operands = function.equals("and") ? condition.conjuncts() : condition.children();
        List<SkipCondition> parts = new ArrayList<>();
        operands.forEach(operand -> parts.add(restate(operand, negated)));
        if (function.equals("and") == negated) {
            return SkipCondition.any(parts);
        }
        for (SkipIndex index : indexes) {
            if (index.kind() instanceof SetKind) {
                // A set can tell too that no one row meets them all.
                List<Expression> signed = operands.stream()
                        .map(operand -> signed(operand, negated))
                        .toList();
                parts.add(new SetProbes(index, filter, schema).over(signed, 2));
            }
        }
        return SkipCondition.all(parts);
    }

    private Expression signed(Expression condition, boolean negated) {
        return negated ? filter.compiler().call("not", List.of(condition)) : condition;
    }

    private SkipCondition test(Expression test) {
        Set<Expression.Input> inputs = test.inputs();
        List<SkipIndex> concerned = indexes.stream()
                .filter(index ->
                        index.elements().stream().anyMatch(element -> !Collections.disjoint(element.inputs(), inputs)))
                .toList();
        if (concerned.isEmpty()) {
            return SkipCondition.useless();
        }
        KeyConditions ranges = new KeyConditions(new Filter(test, filter.compiler(), filter.zone()), schema);
        List<SkipCondition> parts = new ArrayList<>();
        for (SkipIndex index : concerned) {
            if (index.kind() instanceof BloomKind bloom) {
                parts.add(new BloomProbes(index, bloom.terms(), filter, schema).over(test, ranges.constraint()));
            } else if (index.kind() instanceof SetKind) {
                parts.add(new SetProbes(index, filter, schema).over(List.of(test), 1));
            } else {
                parts.add(byExtremes(index, ranges.over(index.elements())));
            }
        }
        return SkipCondition.all(parts);
    }

    private static SkipCondition byExtremes(SkipIndex index, KeyCondition condition) {
        if (!condition.isUseful()) {
            return SkipCondition.useless();
        }
        return new SkipCondition.Probe(index, summary -> {
            Span[] spans = MinMaxKind.read(summary, index.types()).stream()
                    .map(SkipConditions::spanOf)
                    .toArray(Span[]::new);
            return condition.judge(spans) != Verdict.EXCLUDED;
        });
    }

    private static Span spanOf(MinMaxKind.Extremes extremes) {
        Column ends = extremes.ends();
        return new Span(
                ends.size() == 0 ? null : Range.closed(new Value(ends, 0), new Value(ends, 1)), extremes.hasMissing());
    }
}
