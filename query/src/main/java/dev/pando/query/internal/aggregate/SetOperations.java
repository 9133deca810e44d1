package dev.pando.query.internal.aggregate;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.group.KeyTable;
import java.util.List;
import java.util.stream.IntStream;

/** Declares the union, intersection and symmetric difference of a group's arrays or bitmaps. */
final class SetOperations {
    private SetOperations() {}

    /** Tells from how many of a group's sets have an element whether the result does. */
    private interface Rule {
        boolean keeps(long having, long all);
    }

    static void declare(Declarations declarations) {
        declarations.declare("groupArrayIntersect", call -> {
            DataType type = call.require(0, 1, given -> call.only() instanceof ArrayType)
                    .only();
            return Collected.of(
                    call,
                    type,
                    (rows, results) ->
                            Results.appendArray(combine(rows.column(0), (having, all) -> having == all), results));
        });
        declarations.declare("groupBitmapAnd", call -> ofBitmaps(call, (having, all) -> having == all));
        declarations.declare("groupBitmapOr", call -> ofBitmaps(call, (having, all) -> true));
        declarations.declare("groupBitmapXor", call -> ofBitmaps(call, (having, all) -> having % 2 == 1));
    }

    private static Aggregate ofBitmaps(Signature call, Rule rule) {
        if (!(call.only() instanceof AggregateFunctionType bitmap)
                || !bitmap.function().equals("groupBitmap")) {
            throw call.illegalTypes();
        }
        // groupBitmap and groupUniqArray have the same states.
        AggregateFunction elements = AggregateFunctions.resolve("groupUniqArray", bitmap.arguments());
        return Collected.of(
                call,
                Types.UINT64,
                (rows, results) -> Results.appendLong(
                        combine(elements.finish(rows.column(0)), rule).size(), results));
    }

    private static Column combine(Column sets, Rule rule) {
        Elements elements = Elements.of(IntStream.range(0, sets.size()).toArray(), Block.of(sets));
        KeyTable distinct = KeyTable.of(List.of(ArrayColumn.elementType(sets.type())));
        int[] numbers = new int[elements.groups().length];
        distinct.assign(new Block(elements.columns(), numbers.length), numbers);
        int[] having = new int[distinct.size()];
        int[] setsPassed = new int[distinct.size()];
        for (int i = 0; i < numbers.length; i++) {
            having[numbers[i]] += setsPassed[numbers[i]] <= elements.groups()[i] ? 1 : 0;
            setsPassed[numbers[i]] = elements.groups()[i] + 1;
        }
        int[] kept = IntStream.range(0, having.length)
                .filter(number -> rule.keeps(having[number], sets.size()))
                .toArray();
        return distinct.keys(0, distinct.size()).column(0).take(kept, kept.length);
    }
}
