package dev.pando.core.internal.expression;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import java.util.Optional;
import java.util.stream.IntStream;

/** An aggregate function, bound to its parameters and the types of its arguments. Immutable. */
public interface AggregateFunction {
    DataType resultType();

    /** Returns the type of the states that its accumulators write and merge. */
    AggregateFunctionType stateType();

    Accumulator newAccumulator();

    /** Returns the final value of each serialized state. */
    default Column finish(Column states) {
        Accumulator accumulator = newAccumulator();
        accumulator.ensureGroups(states.size());
        accumulator.merge(IntStream.range(0, states.size()).toArray(), (BytesColumn) states.flat());
        return accumulator.results(0, states.size());
    }

    /**
     * Returns a cheaper function that gives the same result if each distinct row of the arguments is added only once. It
     * only counts: it reads nothing of a value but whether it is NULL.
     */
    Optional<AggregateFunction> overDistinctRows();

    /**
     * The states of groups that are numbered from 0, held in primitive arrays. It belongs to one thread at a time, and keeps
     * no reference to the columns that it is given.
     */
    interface Accumulator {
        /** Makes sure that groups 0 to {@code count - 1} exist. A new one has seen no rows. */
        void ensureGroups(int count);

        /** Returns roughly the memory that the states hold beyond a few words for each group. It takes constant time. */
        long variableBytes();

        /** Adds each row of {@code arguments}, whose columns may be in any form, to group {@code groups[row]}. */
        void add(int[] groups, Block arguments);

        /** Adds every row to one group. */
        void addAll(int group, Block arguments);

        /** Merges each serialized state into group {@code groups[row]}. No bytes stand for the empty state. */
        void merge(int[] groups, BytesColumn states);

        /** Merges group {@code otherGroups[i]} of {@code other}, of the same function, into {@code groups[i]}, and uses it up. */
        void absorb(Accumulator other, int[] otherGroups, int[] groups);

        /** Serializes the groups from {@code from} up to, and without, {@code to}. Equal input gives equal bytes. */
        BytesColumn states(int from, int to);

        /** Returns the final values of those groups. */
        Column results(int from, int to);
    }
}
