package dev.pando.query.internal.plan;

import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.type.Field;
import dev.pando.query.internal.function.Functions;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Small tools for the expressions in plans. */
public final class Expressions {
    private Expressions() {}

    public static Set<String> names(List<Field> fields) {
        return fields.stream().map(Field::name).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Returns the names of the columns that any of the expressions reads. */
    public static Set<String> inputNames(Collection<Expression> expressions) {
        Set<String> names = new LinkedHashSet<>();
        expressions.forEach(expression -> expression.inputs().forEach(input -> names.add(input.name())));
        return names;
    }

    static boolean readsAny(Expression expression, Set<String> names) {
        return expression.inputs().stream().anyMatch(input -> names.contains(input.name()));
    }

    /** Replaces the columns that have an entry in {@code replacements}. */
    public static Expression substitute(Expression expression, Map<String, ? extends Expression> replacements) {
        return expression.replace(node ->
                node instanceof Input input ? Optional.ofNullable(replacements.get(input.name())) : Optional.empty());
    }

    /** Joins one or more conditions with AND. */
    public static Expression all(List<Expression> conditions, Functions functions) {
        return conditions.size() == 1 ? conditions.get(0) : functions.call("and", conditions);
    }

    /** Counts nodes, but gives up soon after {@code limit}: shared subtrees can make the true count vast. */
    static int size(Expression expression, int limit) {
        int size = 1;
        for (Expression child : expression.children()) {
            if (size <= limit) {
                size += size(child, limit - size);
            }
        }
        return size;
    }
}
