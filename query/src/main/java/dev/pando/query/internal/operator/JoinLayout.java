package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.type.Field;
import dev.pando.query.internal.plan.Expressions;
import dev.pando.query.internal.plan.Plan;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Which columns of each side of a join go into its result, and which its residual condition reads. */
final class JoinLayout {
    final Plan.Join plan;
    final List<Field> leftOutputFields;
    final UnaryOperator<Block> leftOutput;
    final UnaryOperator<Block> rightOutput;
    final UnaryOperator<Block> leftCondition;
    final UnaryOperator<Block> rightCondition;
    private final List<Field> conditionFields;

    JoinLayout(Plan.Join plan, Set<String> conditionNames) {
        List<Field> left = plan.left().fields();
        List<Field> right = plan.right().fields();
        Set<String> outputNames = Expressions.names(plan.fields());
        this.plan = plan;
        this.leftOutputFields = among(left, outputNames);
        this.leftOutput = picker(left, outputNames);
        this.rightOutput = picker(right, outputNames);
        this.leftCondition = picker(left, conditionNames);
        this.rightCondition = picker(right, conditionNames);
        this.conditionFields =
                among(Stream.concat(left.stream(), right.stream()).toList(), conditionNames);
    }

    List<Field> conditionFields() {
        return conditionFields;
    }

    private static UnaryOperator<Block> picker(List<Field> fields, Set<String> names) {
        return Blocks.picker(fields, Expressions.names(among(fields, names)));
    }

    private static List<Field> among(List<Field> fields, Set<String> names) {
        return fields.stream().filter(field -> names.contains(field.name())).toList();
    }
}
