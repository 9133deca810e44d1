package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.type.DataType;
import dev.pando.core.type.NullableType;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function before it has a name: what it returns and how it keeps state.
 *
 * @param isNullWhenEmpty whether nullable arguments make the result nullable, as they do for all but counts and arrays
 */
record Aggregate(DataType resultType, boolean isNullWhenEmpty, Supplier<GroupStates> newStates) {
    static Aggregate of(DataType resultType, Supplier<GroupStates> newStates) {
        return new Aggregate(resultType, NullableType.canHold(resultType), newStates);
    }

    Aggregate wrap(DataType newResultType, UnaryOperator<GroupStates> wrapper) {
        return new Aggregate(newResultType, isNullWhenEmpty, () -> wrapper.apply(newStates.get()));
    }

    /** Returns the result for one group of rows, or of none, as a column of one row. */
    Column over(@Nullable Block rows) {
        GroupStates states = newStates.get();
        states.resize(1);
        if (rows != null) {
            states.addAll(0, rows);
        }
        ColumnBuilder result = ColumnBuilder.of(resultType, 1);
        states.appendResult(0, result);
        return result.build();
    }
}
