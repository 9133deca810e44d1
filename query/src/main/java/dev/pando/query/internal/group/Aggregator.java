package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Some groups of a GROUP BY: their keys, and each function's state for each of them. */
public final class Aggregator {
    private static final int FIXED_BYTES_PER_STATE = 20;

    private final int keyCount;
    private final KeyTable keys;
    private final List<AggregateFunction.Accumulator> accumulators;

    /** Says which columns of a block a function takes, in order. */
    public record Input(int function, List<Integer> columns) {}

    /** Without keys there is exactly one group, even if no row is added. */
    public Aggregator(List<DataType> keyTypes, List<AggregateFunction> functions) {
        keyCount = keyTypes.size();
        keys = KeyTable.of(keyTypes);
        accumulators = functions.stream().map(AggregateFunction::newAccumulator).toList();
        if (keyCount == 0) {
            assign(Batch.of(new Block(List.of(), 1)));
        }
    }

    /** Adds rows, and keeps no reference to them. */
    public void add(Batch batch, List<Input> inputs) {
        if (keyCount > 0) {
            assign(batch);
        }
        for (Input input : inputs) {
            List<Column> columns = new ArrayList<>(input.columns.size());
            input.columns.forEach(position -> columns.add(batch.rows().column(position)));
            Block arguments = new Block(columns, batch.rows().rowCount());
            if (keyCount > 0) {
                accumulators.get(input.function).add(batch.groups(), arguments);
            } else {
                accumulators.get(input.function).addAll(0, arguments);
            }
        }
    }

    /** Makes room for this many groups at once. */
    public void expect(int groups) {
        keys.expect(groups);
        accumulators.forEach(accumulator -> accumulator.ensureGroups(groups));
    }

    /** Merges what {@link #states} returned, here or on another node. */
    public void merge(Batch keysThenStates) {
        assign(keysThenStates);
        for (int i = 0; i < accumulators.size(); i++) {
            accumulators.get(i).merge(keysThenStates.groups(), (BytesColumn)
                    keysThenStates.rows().column(keyCount + i).flat());
        }
    }

    /** Merges all groups of another, which is not used again. */
    public void absorb(Aggregator other) {
        absorb(other, other.keys(), IntStream.range(0, other.size()).toArray());
    }

    /** Merges some groups of another, given all its {@link #keys}. Those groups are not used again. */
    public void absorb(Aggregator other, Block otherKeys, int[] otherGroups) {
        Batch batch = Batch.of(otherKeys.take(otherGroups, otherGroups.length));
        assign(batch);
        for (int i = 0; i < accumulators.size(); i++) {
            accumulators.get(i).absorb(other.accumulators.get(i), otherGroups, batch.groups());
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

    public Block keys() {
        return keys.keys(0, size());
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
        List<Column> columns = new ArrayList<>(keys.keys(from, to).columns());
        accumulators.forEach(accumulator -> columns.add(values.apply(accumulator)));
        return new Block(columns, to - from);
    }

    private void assign(Batch batch) {
        Block keyColumns = new Block(
                batch.rows().columns().subList(0, keyCount), batch.rows().rowCount());
        long[] hashes = batch.hashes();
        if (hashes == null) {
            keys.assign(keyColumns, batch.groups());
        } else {
            keys.assign(keyColumns, hashes, batch.groups());
        }
        accumulators.forEach(accumulator -> accumulator.ensureGroups(keys.size()));
    }
}
