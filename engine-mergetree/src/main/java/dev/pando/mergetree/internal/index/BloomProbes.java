package dev.pando.mergetree.internal.index;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.StringType;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.skip.BloomKind;
import dev.pando.mergetree.internal.skip.SkipIndex;
import dev.pando.mergetree.internal.skip.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds the terms that a Bloom filter must have if one of its rows passes a test. */
record BloomProbes(SkipIndex index, Terms terms, Filter filter, TableSchema schema) {
    /** Takes a test that is no AND or OR, and its constraint. */
    SkipCondition over(Expression test, Constraint constraint) {
        return SkipCondition.all(
                List.of(over(constraint), test instanceof Expression.Call call ? over(call) : SkipCondition.useless()));
    }

    private SkipCondition over(Constraint constraint) {
        if (constraint instanceof Constraint.All all) {
            return SkipCondition.all(all.parts().stream().map(this::over).toList());
        }
        if (!(constraint instanceof Constraint.Within within)) {
            return SkipCondition.useless();
        }
        Optional<List<long[]>> values = hashesOf(within);
        List<SkipCondition> parts = new ArrayList<>();
        values.ifPresent(choices -> parts.add(probe(within.subject(), choices)));
        if (within.subject() instanceof Expression.Call call
                && call.function().equals("arrayElement")
                && !admitsDefault(within)) {
            // Only an entry that exists can have another value than the default.
            Expression collection = call.arguments().get(0);
            boolean isMap = collection.type().plain() instanceof MapType;
            values.ifPresent(choices -> parts.add(probe(isMap ? side("mapValues", collection) : collection, choices)));
            if (isMap && call.arguments().get(1) instanceof Expression.Constant key) {
                parts.add(holds(side("mapKeys", collection), key.value(), false));
            }
        }
        return SkipCondition.all(parts);
    }

    private SkipCondition over(Expression.Call call) {
        if (call.arguments().size() != 2) {
            return SkipCondition.useless();
        }
        boolean isMirrored = call.arguments().get(0) instanceof Expression.Constant;
        Expression subject = call.arguments().get(isMirrored ? 1 : 0);
        if (!(call.arguments().get(isMirrored ? 0 : 1) instanceof Expression.Constant constant)) {
            return SkipCondition.useless();
        }
        Column values = constant.value() instanceof ArrayColumn array ? array.elements() : constant.value();
        return switch (call.function()) {
            case "has", "hasAny" -> holds(subject, values, false);
            case "hasAll" -> isMirrored ? SkipCondition.useless() : holds(subject, values, true);
            default ->
                !isMirrored
                                && terms instanceof Terms.Text text
                                && values instanceof BytesColumn needles
                                && needles.type() == StringType.STRING
                        ? probe(subject, TextSearches.hashesOf(call.function(), needles, text))
                        : SkipCondition.useless();
        };
    }

    /** Demands that the subject is, or has, one of the values, or else {@code all} of them. */
    private SkipCondition holds(Expression subject, Column values, boolean all) {
        if (!index.elements().contains(subject)) {
            return SkipCondition.useless();
        }
        DataType type = BloomKind.valueType(subject.type());
        List<long[]> choices = new ArrayList<>();
        for (int row = 0; row < values.size(); row++) {
            Value value = Value.of(values, row);
            choices.add(hashesAsItIs(value, type) ? hashesOf(value) : new long[0]);
        }
        return probe(
                subject,
                all ? List.of(choices.stream().flatMapToLong(Arrays::stream).toArray()) : choices);
    }

    /** A search has rules of its own for a value of another type, but equal integers are always the same long. */
    private static boolean hashesAsItIs(Value value, DataType type) {
        DataType given = value.column().type();
        return !value.isMissing()
                && (given.equals(type) || (given instanceof IntegerType && type instanceof IntegerType));
    }

    /** Returns the hashes of each value that the subject may have, if those are single values. */
    private Optional<List<long[]>> hashesOf(Constraint.Within within) {
        if (terms instanceof Terms.Text && within.subject().type().nonNull().representation() != Representation.BYTES) {
            return Optional.empty();
        }
        if (within.values() instanceof Points points) {
            return Optional.of(IntStream.range(0, points.sorted().size())
                    .mapToObj(row -> hashesOf(new Value(points.sorted(), row)))
                    .toList());
        }
        return ((Range) within.values()).point().map(point -> List.of(hashesOf(point)));
    }

    private long[] hashesOf(Value value) {
        LongStream.Builder hashes = LongStream.builder();
        terms.hash(value.column().flat(), value.row(), value.row() + 1, hashes);
        return hashes.build().toArray();
    }

    private static boolean admitsDefault(Constraint.Within within) {
        Value absent = Value.of(Column.ofDefault(within.subject().type().nonNull(), 1), 0);
        return within.values().intersects(Range.closed(absent, absent));
    }

    private Expression side(String function, Expression map) {
        return filter.compiler().call(function, List.of(map));
    }

    /** Demands that the filter of {@code element} has all the hashes of one of the choices. */
    private SkipCondition probe(Expression element, List<long[]> choices) {
        int position = index.elements().indexOf(element);
        if (position < 0
                || !filter.agreesWith(schema, element)
                || choices.stream().anyMatch(hashes -> hashes.length == 0)) {
            return SkipCondition.useless();
        }
        return new SkipCondition.Probe(
                index, summary -> choices.stream().anyMatch(BloomKind.read(summary, position)::mayContainAll));
    }
}
