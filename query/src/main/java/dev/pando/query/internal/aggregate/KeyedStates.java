package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import java.util.List;

/** Keeps another function's state for each distinct key within each group. */
final class KeyedStates extends GroupStates {
    /** About what the inner function keeps for a key. */
    private static final long BYTES_PER_STATE = 16;

    private final CollectedRows keys;
    private final Aggregate function;
    private final GroupStates inner;
    private final Splitter splitter;
    private final Finisher finisher;
    private int capacity;

    /** Rows of a key and the inner function's arguments, each with the group that it goes to. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared or printed.
    record Entries(int[] groups, Column keys, List<Column> values) {}

    /** Makes entries of a block's rows. */
    interface Splitter {
        Entries split(int[] groups, Block arguments);
    }

    /** Appends one group's result, given its keys in order of arrival and the inner function's result for each. */
    interface Finisher {
        void append(Column keys, Column values, ColumnBuilder results);
    }

    KeyedStates(DataType keyType, Aggregate function, Splitter splitter, Finisher finisher) {
        this.keys = new CollectedRows(List.of(keyType), true, Long.MAX_VALUE, (rows, results) -> {});
        this.function = function;
        this.inner = function.newStates().get();
        this.splitter = splitter;
        this.finisher = finisher;
    }

    @Override
    void resize(int groups) {
        keys.resize(groups);
    }

    @Override
    void add(int[] groups, Block arguments) {
        Entries entries = splitter.split(groups, arguments);
        int[] slots = slots(entries.groups(), Block.of(entries.keys()));
        inner.add(slots, new Block(entries.values(), slots.length));
    }

    private int[] slots(int[] groups, Block newKeys) {
        int[] slots = keys.number(groups, newKeys);
        if (keys.size() > capacity) {
            capacity = Math.max(keys.size(), capacity + capacity / 2);
            inner.resize(capacity);
        }
        return slots;
    }

    @Override
    void write(int group, ByteWriter out) {
        keys.write(group, out);
        for (int slot : keys.numbers(group)) {
            inner.write(slot, out);
        }
    }

    @Override
    void merge(int group, ByteReader in) {
        Block read = keys.read(in);
        for (int slot : slots(allIn(group, read), read)) {
            inner.merge(slot, in);
        }
    }

    @Override
    void absorb(int group, GroupStates other, int otherGroup) {
        KeyedStates source = (KeyedStates) other;
        Block sourceKeys = source.keys.rows(otherGroup);
        int[] sourceSlots = source.keys.numbers(otherGroup);
        int[] slots = slots(allIn(group, sourceKeys), sourceKeys);
        for (int i = 0; i < slots.length; i++) {
            inner.absorb(slots[i], source.inner, sourceSlots[i]);
        }
    }

    @Override
    void appendResult(int group, ColumnBuilder results) {
        ColumnBuilder values = ColumnBuilder.of(function.resultType(), keys.count(group));
        for (int slot : keys.numbers(group)) {
            inner.appendResult(slot, values);
        }
        finisher.append(keys.rows(group).column(0), values.build(), results);
    }

    @Override
    long variableBytes() {
        return keys.variableBytes() + BYTES_PER_STATE * capacity + inner.variableBytes();
    }
}
