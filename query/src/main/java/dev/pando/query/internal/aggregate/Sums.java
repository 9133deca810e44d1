package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Kinds;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** Declares counts, bitwise folds, and sums and averages of integers, floats and decimals. */
final class Sums {
    static final Aggregate ROW_COUNT = new Aggregate(Types.UINT64, false, LongStates.Count::new);

    private Sums() {}

    static Aggregate count(Signature call) {
        call.withoutParameters().arity(0, 1);
        return ROW_COUNT;
    }

    static Aggregate sumAndCount(Signature call) {
        return TupleStates.of(List.of(sum(call), count(call)));
    }

    static Aggregate bitwise(Signature call, LongBinaryOperator operation, long identity) {
        if (!(call.only() instanceof IntegerType type)) {
            throw call.illegalTypes();
        }
        return Aggregate.of(
                Kinds.storage(type), () -> new LongStates.Bitwise(operation, identity, Kinds.storage(type)));
    }

    static Aggregate sum(Signature call) {
        DataType type = call.only();
        if (type instanceof DecimalType decimal) {
            return Aggregate.of(new DecimalType(DecimalType.MAX_PRECISION, decimal.scale()), DecimalSum::new);
        }
        if (type instanceof FloatType) {
            return Aggregate.of(Types.FLOAT64, FloatSum::new);
        }
        IntegerType resultType = IntegerType.of(Long.SIZE, isSigned(call));
        return Aggregate.of(resultType, () -> new LongStates.Sum(resultType));
    }

    /** Declares the sum in the argument's own type. */
    static Aggregate sumWithOverflow(Signature call) {
        DataType type = call.only();
        if (type instanceof IntegerType integer) {
            IntegerType resultType = IntegerType.of(integer.bits(), integer.isSigned());
            return Aggregate.of(resultType, () -> new LongStates.Sum(resultType));
        }
        return type instanceof FloatType || type instanceof DecimalType
                ? Aggregate.of(type, sum(call).newStates())
                : sum(call);
    }

    static Aggregate average(Signature call) {
        if (Kinds.isDateOrTime(call.only())) {
            return Aggregate.of(
                    call.only(), () -> new Average(new DecimalSum(), Types.decimal(DecimalType.MAX_PRECISION, 0)));
        }
        Aggregate sum = sum(call);
        return sum.wrap(Types.FLOAT64, sums -> new Average(sums, sum.resultType()));
    }

    private static boolean isSigned(Signature call) {
        if (call.only() instanceof IntegerType integer) {
            return integer.isSigned();
        }
        if (call.only() instanceof EnumType) {
            return true;
        }
        throw call.illegalTypes();
    }

    /** Returns the double nearest to a long of this type. */
    static double toDouble(long value, DataType type) {
        if (type instanceof DecimalType decimal) {
            return value / Math.pow(10, decimal.scale());
        }
        return type == IntegerType.UINT64 && value < 0 ? 2.0 * (double) (value >>> 1 | (value & 1)) : (double) value;
    }

    private static final class FloatSum extends GroupStates {
        private static final int LEAST_ROWS_FOR_LANES = 1024;

        private double[] sums = new double[0];

        @Override
        void resize(int capacity) {
            sums = Arrays.copyOf(sums, capacity);
        }

        @Override
        void add(int[] groups, Block arguments) {
            double[] input = ((DoubleColumn) arguments.column(0).flat()).values();
            for (int row = 0; row < arguments.rowCount(); row++) {
                sums[groups[row]] += input[row];
            }
        }

        @Override
        void addAll(int group, Block arguments) {
            double[] input = ((DoubleColumn) arguments.column(0).flat()).values();
            sums[group] += sum(input, arguments.rowCount());
        }

        /** Long runs are summed in four lanes, so that an addition does not wait for the one before. */
        private static double sum(double[] values, int count) {
            double first = 0;
            double second = 0;
            double third = 0;
            double fourth = 0;
            int row = 0;
            for (int end = count < LEAST_ROWS_FOR_LANES ? 0 : count - 3; row < end; row += 4) {
                first += values[row];
                second += values[row + 1];
                third += values[row + 2];
                fourth += values[row + 3];
            }
            double sum = (first + second) + (third + fourth);
            for (; row < count; row++) {
                sum += values[row];
            }
            return sum;
        }

        @Override
        void write(int group, ByteWriter out) {
            out.writeLong(Double.doubleToLongBits(sums[group]));
        }

        @Override
        void merge(int group, ByteReader in) {
            sums[group] += Double.longBitsToDouble(in.readLong());
        }

        @Override
        void absorb(int group, GroupStates other, int otherGroup) {
            sums[group] += ((FloatSum) other).sums[otherGroup];
        }

        @Override
        void appendResult(int group, ColumnBuilder results) {
            Results.appendDouble(sums[group], results);
        }
    }

    /** Sums unscaled values in 128 bits: as a signed long, and how many times 2^64 must be added to that. */
    private static final class DecimalSum extends GroupStates {
        private long[] wraps = new long[0];
        private long[] lows = new long[0];

        @Override
        void resize(int capacity) {
            wraps = Arrays.copyOf(wraps, capacity);
            lows = Arrays.copyOf(lows, capacity);
        }

        @Override
        void add(int[] groups, Block arguments) {
            Column column = arguments.column(0).flat();
            if (column instanceof WideColumn wide) {
                for (int row = 0; row < wide.size(); row++) {
                    add(groups[row], wide.highs()[row], wide.lows()[row]);
                }
                return;
            }
            long[] input = ((LongColumn) column).values();
            for (int row = 0, rows = column.size(); row < rows; row++) {
                add(groups[row], input[row]);
            }
        }

        @Override
        void addAll(int group, Block arguments) {
            if (!(arguments.column(0) instanceof LongColumn longs)) {
                super.addAll(group, arguments);
                return;
            }
            // The halves of a block's values cannot overflow a long, so the loop needs no carry.
            long[] input = longs.values();
            long upper = 0;
            long lower = 0;
            for (int row = 0, rows = longs.size(); row < rows; row++) {
                upper += input[row] >> 32;
                lower += input[row] & 0xFFFF_FFFFL;
            }
            add(group, upper >> 32, upper << 32);
            add(group, 0, lower);
        }

        private void add(int group, long high, long low) {
            wraps[group] += high - (low >> 63);
            add(group, low);
        }

        private void add(int group, long value) {
            long before = lows[group];
            long sum = before + value;
            lows[group] = sum;
            if (((before ^ sum) & (value ^ sum)) < 0) {
                wraps[group] += Long.signum(value);
            }
        }

        private long high(int group) {
            return wraps[group] + (lows[group] >> 63);
        }

        private double unscaled(int group) {
            return wraps[group] == 0
                    ? (double) lows[group]
                    : BigInteger.valueOf(wraps[group])
                            .shiftLeft(Long.SIZE)
                            .add(BigInteger.valueOf(lows[group]))
                            .doubleValue();
        }

        @Override
        void write(int group, ByteWriter out) {
            out.writeLong(high(group));
            out.writeLong(lows[group]);
        }

        @Override
        void merge(int group, ByteReader in) {
            add(group, in.readLong(), in.readLong());
        }

        @Override
        void absorb(int group, GroupStates other, int otherGroup) {
            add(group, ((DecimalSum) other).high(otherGroup), ((DecimalSum) other).lows[otherGroup]);
        }

        @Override
        void appendResult(int group, ColumnBuilder results) {
            if (results instanceof WideColumn.Builder wide) {
                wide.append(high(group), lows[group]);
            } else {
                ((LongColumn.Builder) results)
                        .append(((DecimalType) results.type()).bits() == 32 ? (int) lows[group] : lows[group]);
            }
        }
    }

    private static final class Average extends Counted {
        private final DataType sumType;

        private Average(GroupStates sums, DataType sumType) {
            super(sums);
            this.sumType = sumType;
        }

        @Override
        void appendResult(int group, ColumnBuilder results) {
            double mean = sum(group) / (double) count(group);
            if (results instanceof LongColumn.Builder times) {
                times.append((long) Math.rint(mean));
            } else {
                Results.appendDouble(mean, results);
            }
        }

        private double sum(int group) {
            if (inner instanceof DecimalSum decimals) {
                return decimals.unscaled(group) / Math.pow(10, ((DecimalType) sumType).scale());
            }
            return inner instanceof FloatSum floats
                    ? floats.sums[group]
                    : toDouble(((LongStates) inner).values[group], sumType);
        }
    }
}
