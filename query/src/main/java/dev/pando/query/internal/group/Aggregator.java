package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.type.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One thread's share of a GROUP BY: its keys, and each function's state for each of them. */
public final class Aggregator {
    private static final int FIXED_BYTES_PER_STATE = 20;

    private final int keyCount;
    private final KeyTable keys;
    private final List<AggregateFunction.Accumulator> accumulators;
    private int[] groups = new int[0];

    /** Without keys there is exactly one group, even if no row is added. */
    public Aggregator(List<DataType> keyTypes, List<AggregateFunction> functions) {
        keyCount = keyTypes.size();
        keys = KeyTable.of(keyTypes);
        accumulators = functions.stream().map(AggregateFunction::newAccumulator).toList();
        if (keyCount == 0) {
            assign(new Block(List.of(), 1));
        }
    }

    public void add(Block keyColumns, List<Block> argumentsOfEachFunction) {
        if (keyCount > 0) {
            assign(keyColumns);
        }
        for (int i = 0; i < accumulators.size(); i++) {
            if (keyCount > 0) {
                accumulators.get(i).add(groups, argumentsOfEachFunction.get(i));
            } else {
                accumulators.get(i).addAll(0, argumentsOfEachFunction.get(i));
            }
        }
    }

    /** Merges what {@link #states} returned, here or on another node. */
    public void merge(Block keysThenStates) {
        assign(new Block(keysThenStates.columns().subList(0, keyCount), keysThenStates.rowCount()));
        for (int i = 0; i < accumulators.size(); i++) {
            accumulators.get(i).merge(groups, (BytesColumn)
                    keysThenStates.column(keyCount + i).flat());
        }
    }

    /** Merges another thread's share, which is not used again. */
    public void absorb(Aggregator other) {
        assign(other.keys.keys(0, other.size()));
        for (int i = 0; i < accumulators.size(); i++) {
            accumulators.get(i).absorb(other.accumulators.get(i), groups, other.size());
        }
    }

    public int size() {
        return keys.size();
    }

    /** Returns roughly the memory that the keys and the states hold. */
    public long byteSize() {
        long bytes = keys.byteSize();
        for (AggregateFunction.Accumulator accumulator : accumulators) {
            bytes += accumulator.variableBytes() + (long) size() * FIXED_BYTES_PER_STATE;
        }
        return bytes;
    }

    /** Returns the keys of a range of groups, and then each function's final value. */
    public Block results(int from, int to) {
        return withKeys(from, to, accumulator -> accumulator.results(from, to));
    }

    /** Returns the keys of a range of groups, and then each function's serialized state. */
    public Block states(int from, int to) {
        return withKeys(from, to, accumulator -> accumulator.states(from, to));
    }

    private Block withKeys(int from, int to, Function<AggregateFunction.Accumulator, Column> values) {
        return new Block(
                Stream.concat(
                                keys.keys(from, to).columns().stream(),
                                accumulators.stream().map(values))
                        .toList(),
                to - from);
    }

    private void assign(Block keyColumns) {
        if (groups.length < keyColumns.rowCount()) {
            groups = new int[keyColumns.rowCount()];
        }
        keys.assign(keyColumns, groups);
        accumulators.forEach(accumulator -> accumulator.ensureGroups(keys.size()));
    }
}
