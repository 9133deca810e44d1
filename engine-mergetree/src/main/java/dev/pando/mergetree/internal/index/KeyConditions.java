package dev.pando.mergetree.internal.index;

import dev.pando.core.internal.expression.Expression;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Restates a filter over a key: by functions of the key's elements, and by elements that are functions of its subjects. */
final class KeyConditions {
    private final Filter filter;
    private final TableSchema schema;
    private final Constraint constraint;

    KeyConditions(Filter filter, TableSchema schema) {
        this.filter = filter;
        this.schema = schema;
        this.constraint = new ConstraintFinder(filter.compiler()).find(filter.condition(), false);
    }

    Constraint constraint() {
        return constraint;
    }

    KeyCondition over(List<Expression> key) {
        return restate(constraint, key);
    }

    private KeyCondition restate(Constraint part, List<Expression> key) {
        if (part instanceof Constraint.All all) {
            return KeyCondition.all(
                    all.parts().stream().map(inner -> restate(inner, key)).toList());
        }
        if (part instanceof Constraint.Any any) {
            return KeyCondition.any(
                    any.parts().stream().map(inner -> restate(inner, key)).toList());
        }
        return KeyCondition.all(IntStream.range(0, key.size())
                .mapToObj(position -> restate(part, position, key.get(position)).orElse(KeyCondition.useless()))
                .toList());
    }

    private Optional<KeyCondition> restate(Constraint test, int position, Expression element) {
        if (test instanceof Constraint.Within within) {
            return onFunctionOf(element, position, within.subject(), within.values(), false)
                    .or(() -> onImage(element, position, within));
        }
        if (test instanceof Constraint.Outside outside) {
            return onFunctionOf(element, position, outside.subject(), outside.values(), true);
        }
        return ((Constraint.Missing) test).subject().equals(element) && filter.agreesWith(schema, element)
                ? Optional.of(new KeyCondition.Absence(position))
                : Optional.empty();
    }

    /** For the key {@code time} and the filter {@code toDate(time) = ...}. */
    private Optional<KeyCondition> onFunctionOf(
            Expression element, int position, Expression subject, ValueSet values, boolean outside) {
        if (!filter.agreesWith(schema, element)) {
            return Optional.empty();
        }
        return FunctionChain.between(element, subject, filter.compiler())
                .map(function -> new KeyCondition.Membership(position, function, values, outside));
    }

    /** For the key {@code toDate(time)} and the filter {@code time > ...}. */
    private Optional<KeyCondition> onImage(Expression element, int position, Constraint.Within within) {
        if (!filter.agreesWith(schema, within.subject())) {
            return Optional.empty();
        }
        return FunctionChain.between(within.subject(), element, schema.compiler())
                .<ValueSet>flatMap(function -> within.values() instanceof Range range
                        ? function.apply(range)
                        : function.apply((Points) within.values()))
                .map(image ->
                        new KeyCondition.Membership(position, FunctionChain.empty(schema.compiler()), image, false));
    }
}
