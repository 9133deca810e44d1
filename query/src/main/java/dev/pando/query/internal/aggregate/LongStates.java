package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.IntegerType;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/** States of one long each, which are merged as they are added to. Subclasses have the loops, so each is its own code. */
abstract class LongStates extends GroupStates {
    long[] values = new long[0];

    /** Folds another group's value into this one's. */
    abstract long combine(long value, long other);

    /** Returns the result for a group's value. */
    long finish(long value) {
        return value;
    }

    static long[] argument(Block arguments) {
        return ((LongColumn) arguments.column(0).flat()).values();
    }

    @Override
    final void resize(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    final void write(int group, ByteWriter out) {
        out.writeLong(values[group]);
    }

    @Override
    final void merge(int group, ByteReader in) {
        values[group] = combine(values[group], in.readLong());
    }

    @Override
    final void absorb(int group, GroupStates other, int otherGroup) {
        values[group] = combine(values[group], ((LongStates) other).values[otherGroup]);
    }

    @Override
    final void appendResult(int group, ColumnBuilder results) {
        ((LongColumn.Builder) results).append(finish(values[group]));
    }

    /** Counts rows. */
    static final class Count extends LongStates {
        @Override
        void add(int[] groups, Block arguments) {
            long[] counts = values;
            for (int row = 0; row < arguments.rowCount(); row++) {
                counts[groups[row]]++;
            }
        }

        @Override
        void addAll(int group, Block arguments) {
            values[group] += arguments.rowCount();
        }

        @Override
        boolean readsValues() {
            return false;
        }

        @Override
        long combine(long value, long other) {
            return value + other;
        }
    }

    /** Sums integers, wrapping around in the result's type. */
    static final class Sum extends LongStates {
        private final IntegerType resultType;

        Sum(IntegerType resultType) {
            this.resultType = resultType;
        }

        @Override
        void add(int[] groups, Block arguments) {
            long[] input = argument(arguments);
            long[] sums = values;
            for (int row = 0; row < arguments.rowCount(); row++) {
                sums[groups[row]] += input[row];
            }
        }

        @Override
        void addAll(int group, Block arguments) {
            long[] input = argument(arguments);
            long sum = 0;
            for (int row = 0; row < arguments.rowCount(); row++) {
                sum += input[row];
            }
            values[group] += sum;
        }

        @Override
        long combine(long value, long other) {
            return value + other;
        }

        @Override
        long finish(long value) {
            return resultType.wrap(value);
        }
    }

    /** Folds with a bitwise operation. Values are kept XORed with its identity, so that zero is the empty state. */
    static final class Bitwise extends LongStates {
        private final LongBinaryOperator operation;
        private final long identity;
        private final IntegerType resultType;

        Bitwise(LongBinaryOperator operation, long identity, IntegerType resultType) {
            this.operation = operation;
            this.identity = identity;
            this.resultType = resultType;
        }

        @Override
        void add(int[] groups, Block arguments) {
            long[] input = argument(arguments);
            for (int row = 0; row < arguments.rowCount(); row++) {
                values[groups[row]] = combine(values[groups[row]], input[row] ^ identity);
            }
        }

        @Override
        long combine(long value, long other) {
            return operation.applyAsLong(value ^ identity, other ^ identity) ^ identity;
        }

        @Override
        long finish(long value) {
            return resultType.wrap(value ^ identity);
        }
    }
}
