package dev.pando.query.internal.aggregate;

import dev.pando.core.type.DataType;
import dev.pando.core.type.NullableType;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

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
}
