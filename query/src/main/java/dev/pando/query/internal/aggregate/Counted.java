package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;

/** Other states, beside how many rows each group has seen. */
abstract class Counted extends GroupStates.Wrapper {
    private final LongStates counts = new LongStates.Count();

    Counted(GroupStates inner) {
        super(inner);
    }

    final long count(int group) {
        return counts.values[group];
    }

    @Override
    final void resize(int capacity) {
        counts.resize(capacity);
        inner.resize(capacity);
    }

    @Override
    final void add(int[] groups, Block arguments) {
        counts.add(groups, arguments);
        inner.add(groups, arguments);
    }

    @Override
    final void addAll(int group, Block arguments) {
        counts.addAll(group, arguments);
        inner.addAll(group, arguments);
    }

    @Override
    final void write(int group, ByteWriter out) {
        counts.write(group, out);
        inner.write(group, out);
    }

    @Override
    final void merge(int group, ByteReader in) {
        counts.merge(group, in);
        inner.merge(group, in);
    }

    @Override
    final void absorb(int group, GroupStates other, int otherGroup) {
        counts.absorb(group, ((Counted) other).counts, otherGroup);
        super.absorb(group, other, otherGroup);
    }
}
