package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.Arrays;

/** One function's state for each of many groups. A group that has seen no rows is all zeros. */
abstract class GroupStates {
    /** Makes room for {@code capacity} groups, which is more than before. */
    abstract void resize(int capacity);

    abstract void add(int[] groups, Block arguments);

    void addAll(int group, Block arguments) {
        add(allIn(group, arguments), arguments);
    }

    /** Returns the groups that put all of a block's rows into one. */
    static int[] allIn(int group, Block rows) {
        int[] groups = new int[rows.rowCount()];
        Arrays.fill(groups, group);
        return groups;
    }

    /** Returns false if only the number of rows counts, and so a block need have no columns. */
    boolean readsValues() {
        return true;
    }

    abstract void write(int group, ByteWriter out);

    /** Merges a state that {@link #write} wrote, and reads exactly its bytes. */
    abstract void merge(int group, ByteReader in);

    /** Merges a group of {@code other}, which is of the same class. */
    abstract void absorb(int group, GroupStates other, int otherGroup);

    abstract void appendResult(int group, ColumnBuilder results);

    /** Returns roughly the memory held beyond a few words for each group, in constant time. */
    long variableBytes() {
        return 0;
    }

    /** States that leave all but a few steps to other states. */
    abstract static class Wrapper extends GroupStates {
        final GroupStates inner;

        Wrapper(GroupStates inner) {
            this.inner = inner;
        }

        @Override
        void resize(int capacity) {
            inner.resize(capacity);
        }

        @Override
        void add(int[] groups, Block arguments) {
            inner.add(groups, arguments);
        }

        @Override
        void write(int group, ByteWriter out) {
            inner.write(group, out);
        }

        @Override
        void merge(int group, ByteReader in) {
            inner.merge(group, in);
        }

        @Override
        void absorb(int group, GroupStates other, int otherGroup) {
            inner.absorb(group, ((Wrapper) other).inner, otherGroup);
        }

        @Override
        void appendResult(int group, ColumnBuilder results) {
            inner.appendResult(group, results);
        }

        @Override
        long variableBytes() {
            return inner.variableBytes();
        }
    }
}
