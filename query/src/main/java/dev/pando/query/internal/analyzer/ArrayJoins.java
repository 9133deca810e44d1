package dev.pando.query.internal.analyzer;

import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.type.Field;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Aliased;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.TableReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One ARRAY JOIN clause. An array with an alias gives its elements that name; a bare column now means its elements. */
final class ArrayJoins {
    private final SelectScope scope;
    private final List<Expression> arrays = new ArrayList<>();
    private final List<Field> elements = new ArrayList<>();
    private final List<SourceColumn> aliased = new ArrayList<>();
    private final Map<Input, Input> replaced = new HashMap<>();

    ArrayJoins(SelectScope scope) {
        this.scope = scope;
    }

    Sources analyze(TableReference.ArrayJoin join) {
        join.arrays().forEach(this::add);
        Plan input = scope.hoisted().provide(scope.sources().plan(), arrays, UnaryOperator.identity());
        Plan plan = new Plan.ArrayJoin(input, input.fields(), arrays, elements, join.left());
        return scope.sources()
                .over(plan, column -> column.withInput(replaced.getOrDefault(column.input(), column.input())))
                .withShared(aliased);
    }

    private void add(ExpressionNode node) {
        String alias = node instanceof Aliased named ? named.alias() : null;
        ExpressionNode array = node instanceof Aliased named ? named.expression() : node;
        List<SourceColumn> nested =
                array instanceof Identifier name && scope.column(name).isEmpty()
                        ? scope.sources()
                                .tableColumns()
                                .filter(column -> column.name().startsWith(name.name() + "."))
                                .toList()
                        : List.of();
        for (SourceColumn column : nested) {
            add(
                    column.read(),
                    alias == null
                            ? null
                            : alias
                                    + column.name()
                                            .substring(
                                                    ((Identifier) array).name().length()));
        }
        if (nested.isEmpty()) {
            add(scope.analyze(array), alias);
        }
    }

    private void add(Expression array, @Nullable String alias) {
        scope.hoisted().refuseAggregates(array, "in ARRAY JOIN");
        Expression unfolded = scope.hoisted().asArray(array, "ARRAY JOIN");
        Field element = scope.analysis()
                .freshField(new Field(alias == null ? "element" : alias, Hoisted.elementType(unfolded)));
        arrays.add(unfolded);
        elements.add(element);
        if (alias != null) {
            aliased.add(new SourceColumn(alias, Input.of(element), false));
        } else if (array instanceof Input column) {
            replaced.put(column, Input.of(element));
        }
    }
}
