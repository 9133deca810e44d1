package dev.pando.mergetree.internal.index;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.StringType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads the constraint out of a filter. NOT is pushed down to the tests, which three-valued logic allows. */
final class ConstraintFinder {
    private final ExpressionCompiler compiler;

    ConstraintFinder(ExpressionCompiler compiler) {
        this.compiler = compiler;
    }

    /** Returns what holds for the rows where {@code condition} is true or, if {@code negated}, where it is false. */
    Constraint find(Expression condition, boolean negated) {
        if (condition instanceof Expression.Constant constant) {
            Value value = Value.of(constant.value(), 0);
            boolean neverHolds = constant.value().isNull(0)
                    || (value.column() instanceof LongColumn longs && (longs.values()[0] != 0) == negated);
            return neverHolds ? Constraint.IMPOSSIBLE : Constraint.NOTHING;
        }
        if (condition instanceof Expression.In in) {
            return membership(in.value(), in.elements(), negated);
        }
        if (!(condition instanceof Expression.Call call)) {
            return truth(condition, negated);
        }
        List<Expression> arguments = call.arguments();
        return switch (call.function()) {
            case "not" -> find(arguments.get(0), !negated);
            case "and", "or" -> {
                List<Constraint> parts = arguments.stream()
                        .map(argument -> find(argument, negated))
                        .toList();
                yield call.function().equals("and") == negated ? new Constraint.Any(parts) : all(parts);
            }
            case "equals" -> comparison(arguments, new Relation(false, true, false), negated);
            case "notEquals" -> comparison(arguments, new Relation(false, true, false), !negated);
            case "less" -> comparison(arguments, new Relation(true, false, false), negated);
            case "lessOrEquals" -> comparison(arguments, new Relation(true, true, false), negated);
            case "greater" -> comparison(arguments, new Relation(false, false, true), negated);
            case "greaterOrEquals" -> comparison(arguments, new Relation(false, true, true), negated);
            case "isNull" -> negated ? present(arguments.get(0)) : new Constraint.Missing(arguments.get(0));
            case "isNotNull" -> negated ? new Constraint.Missing(arguments.get(0)) : present(arguments.get(0));
            case "startsWith", "like", "notLike" -> all(List.of(prefix(call, negated), truth(call, negated)));
            default -> truth(call, negated);
        };
    }

    /** The orders of the left argument to the right one for which a comparison is true. */
    private record Relation(boolean less, boolean equal, boolean greater) {
        Relation mirrored() {
            return new Relation(/* less= */ greater, equal, /* greater= */ less);
        }
    }

    private Constraint comparison(List<Expression> arguments, Relation relation, boolean negated) {
        Expression subject = arguments.get(0);
        if (!(arguments.get(1) instanceof Expression.Constant constant)) {
            return subject instanceof Expression.Constant
                    ? comparison(List.of(arguments.get(1), subject), relation.mirrored(), negated)
                    : Constraint.NOTHING;
        }
        if (!negated && isTuple(subject) && constant.value() instanceof TupleColumn values) {
            return tupleComparison(subject.children(), values.elements(), relation);
        }
        if (!Domain.isOrdered(subject.type().nonNull())) {
            return Constraint.NOTHING;
        }
        return Threshold.find(subject.type().nonNull(), constant, compiler)
                .map(threshold -> test(
                        subject,
                        (relation.less ? Range.ALL : threshold.above(relation.equal))
                                .intersection(relation.greater ? Range.ALL : threshold.below(relation.equal)),
                        negated))
                .orElse(Constraint.NOTHING);
    }

    /** Equal tuples agree in every element; of ordered ones, only the first elements are known to be in order. */
    private Constraint tupleComparison(List<Expression> subjects, List<Column> values, Relation relation) {
        List<Constraint> parts = new ArrayList<>();
        for (int i = 0; i < (relation.less || relation.greater ? Math.min(1, subjects.size()) : subjects.size()); i++) {
            DataType type = subjects.get(i).type();
            if (!type.isNullable() && !(type.plain() instanceof FloatType)) {
                parts.add(comparison(
                        List.of(subjects.get(i), new Expression.Constant(values.get(i))),
                        new Relation(relation.less, true, relation.greater),
                        false));
            }
        }
        return all(parts);
    }

    private static Constraint membership(Expression subject, Column elements, boolean negated) {
        if (!negated && isTuple(subject) && elements instanceof TupleColumn tuples) {
            return all(IntStream.range(0, tuples.elements().size())
                    .mapToObj(i -> membership(
                            subject.children().get(i), tuples.elements().get(i), false))
                    .toList());
        }
        DataType type = subject.type().nonNull();
        // A set may tell the two zeros of a float apart, which a range cannot.
        if (!Domain.isOrdered(type)
                || !type.equals(elements.type().nonNull())
                || (negated && type instanceof FloatType)) {
            return Constraint.NOTHING;
        }
        return Points.of(elements).map(points -> test(subject, points, negated)).orElse(Constraint.NOTHING);
    }

    private static Constraint prefix(Expression.Call call, boolean negated) {
        Expression subject = call.arguments().get(0);
        if (subject.type().nonNull() != StringType.STRING
                || call.arguments().size() != 2
                || !(call.arguments().get(1) instanceof Expression.Constant constant)
                || !(constant.value() instanceof BytesColumn text)
                || text.type() != StringType.STRING) {
            return Constraint.NOTHING;
        }
        Prefix prefix = call.function().equals("startsWith")
                ? new Prefix(text.toBytes(0), true)
                : Prefix.ofPattern(text.toBytes(0));
        boolean excludes = negated != call.function().equals("notLike");
        return prefix.isEmpty() || (excludes && !prefix.isSufficient())
                ? Constraint.NOTHING
                : test(subject, prefix.range(), excludes);
    }

    /** Takes any other condition as a number that is not zero, which decides it where the key has a single value. */
    private static Constraint truth(Expression condition, boolean negated) {
        if (!(condition.type().nonNull() instanceof IntegerType type)) {
            return Constraint.NOTHING;
        }
        Value zero = new Value(new LongColumn(type, new long[1]), 0);
        return test(condition, Range.closed(zero, zero), !negated);
    }

    private static Constraint present(Expression subject) {
        DataType type = subject.type().nonNull();
        return Domain.isOrdered(type) && !(type instanceof FloatType)
                ? new Constraint.Within(subject, Range.ALL)
                : Constraint.NOTHING;
    }

    private static Constraint test(Expression subject, ValueSet values, boolean negated) {
        return negated ? new Constraint.Outside(subject, values) : new Constraint.Within(subject, values);
    }

    /** Joins the ranges of one subject, since a function is more often monotonic between two ends than from one. */
    private static Constraint all(List<Constraint> parts) {
        Map<Expression, Range> ranges = new LinkedHashMap<>();
        List<Constraint> joined = new ArrayList<>();
        for (Constraint nested : parts) {
            for (Constraint part : nested instanceof Constraint.All all ? all.parts() : List.of(nested)) {
                if (part instanceof Constraint.Within within && within.values() instanceof Range range) {
                    ranges.merge(within.subject(), range, Range::intersection);
                } else {
                    joined.add(part);
                }
            }
        }
        ranges.forEach((subject, range) -> joined.add(new Constraint.Within(subject, range)));
        return new Constraint.All(joined);
    }

    private static boolean isTuple(Expression expression) {
        return expression instanceof Expression.Call call && call.function().equals("tuple");
    }
}
