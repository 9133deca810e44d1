package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import java.util.Optional;

/** Presents an {@link Aggregate} to operators and engines. A serialized state is a version byte and the state's own. */
record BoundAggregate(
        Aggregate aggregate, AggregateFunctionType stateType, Optional<AggregateFunction> overDistinctRows)
        implements AggregateFunction {
    private static final int STATE_VERSION = 1;

    BoundAggregate(Aggregate aggregate, AggregateFunctionType stateType) {
        this(aggregate, stateType, Optional.empty());
    }

    @Override
    public DataType resultType() {
        return aggregate.resultType();
    }

    @Override
    public Accumulator newAccumulator() {
        return new StatesAccumulator();
    }

    static void appendState(GroupStates states, int group, ByteWriter scratch, BytesColumn.Builder into) {
        scratch.truncate(0);
        scratch.writeByte(STATE_VERSION);
        states.write(group, scratch);
        into.append(scratch.array(), 0, scratch.size());
    }

    static void mergeStates(GroupStates states, int[] groups, BytesColumn serialized) {
        for (int row = 0; row < serialized.size(); row++) {
            if (serialized.length(row) > 0) {
                ByteReader in = new ByteReader(serialized.bytes(), serialized.offsets()[row], serialized.length(row));
                int version = in.readByte();
                if (version != STATE_VERSION) {
                    throw ByteReader.unknownKind("version of aggregate states", Integer.toString(version));
                }
                states.merge(groups[row], in);
            }
        }
    }

    private final class StatesAccumulator implements Accumulator {
        private final GroupStates states = aggregate.newStates().get();
        private int capacity;

        @Override
        public void ensureGroups(int count) {
            if (count > capacity) {
                capacity = Math.max(count, capacity + capacity / 2);
                states.resize(capacity);
            }
        }

        @Override
        public long variableBytes() {
            return states.variableBytes();
        }

        @Override
        public void add(int[] groups, Block arguments) {
            states.add(groups, arguments);
        }

        @Override
        public void addAll(int group, Block arguments) {
            states.addAll(group, arguments);
        }

        @Override
        public void merge(int[] groups, BytesColumn serialized) {
            mergeStates(states, groups, serialized);
        }

        @Override
        public void absorb(Accumulator other, int[] otherGroups, int[] groups) {
            GroupStates source = ((StatesAccumulator) other).states;
            for (int i = 0; i < otherGroups.length; i++) {
                states.absorb(groups[i], source, otherGroups[i]);
            }
        }

        @Override
        public BytesColumn states(int from, int to) {
            BytesColumn.Builder serialized = new BytesColumn.Builder(stateType, to - from);
            ByteWriter scratch = new ByteWriter();
            for (int group = from; group < to; group++) {
                appendState(states, group, scratch, serialized);
            }
            return serialized.build();
        }

        @Override
        public Column results(int from, int to) {
            ColumnBuilder results = ColumnBuilder.of(resultType(), to - from);
            for (int group = from; group < to; group++) {
                states.appendResult(group, results);
            }
            return results.build();
        }
    }
}
