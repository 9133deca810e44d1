package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the functions that pick one row's value: min, max, any, anyLast, argMin and argMax. */
final class Choices {
    /** Which row wins. */
    enum Rule {
        LEAST,
        GREATEST,
        FIRST,
        LAST
    }

    private Choices() {}

    static Aggregate pick(Signature call, Rule rule) {
        DataType type = call.only();
        boolean byOrder = rule == Rule.LEAST || rule == Rule.GREATEST;
        if (byOrder && type instanceof AggregateFunctionType) {
            throw call.illegalTypes();
        }
        if (byOrder && type.representation() == Representation.LONG) {
            return Aggregate.of(type, () -> new LongExtreme(rule, type));
        }
        return Aggregate.of(type, () -> new ChosenRow(rule, call.arguments()));
    }

    /** Declares the first argument's value in the row where the second is least or greatest. */
    static Aggregate pickBy(Signature call, Rule rule) {
        return Aggregate.of(
                call.withoutParameters().arity(2, 2).arguments().get(0), () -> new ChosenRow(rule, call.arguments()));
    }

    /** Declares both arguments' values in that row. */
    static Aggregate pickRow(Signature call, Rule rule) {
        List<DataType> types = call.withoutParameters().arity(2, 2).arguments();
        return new Aggregate(new TupleType(types), false, () -> new ChosenRow(rule, types));
    }

    /** Keeps values XORed with a mask under which the wanted one is the greatest signed long. */
    private static final class LongExtreme extends GroupStates {
        private final long mask;
        private long[] best = new long[0];
        private boolean[] isSet = new boolean[0];

        private LongExtreme(Rule rule, DataType type) {
            mask = (rule == Rule.LEAST ? -1L : 0) ^ (type == IntegerType.UINT64 ? Long.MIN_VALUE : 0);
        }

        @Override
        void resize(int capacity) {
            int before = best.length;
            best = Arrays.copyOf(best, capacity);
            isSet = Arrays.copyOf(isSet, capacity);
            Arrays.fill(best, before, capacity, Long.MIN_VALUE);
        }

        @Override
        void add(int[] groups, Block arguments) {
            long[] input = LongStates.argument(arguments);
            for (int row = 0; row < arguments.rowCount(); row++) {
                offer(groups[row], input[row] ^ mask);
            }
        }

        @Override
        void addAll(int group, Block arguments) {
            long[] input = LongStates.argument(arguments);
            long greatest = Long.MIN_VALUE;
            for (int row = 0; row < arguments.rowCount(); row++) {
                greatest = Math.max(greatest, input[row] ^ mask);
            }
            if (arguments.rowCount() > 0) {
                offer(group, greatest);
            }
        }

        private void offer(int group, long masked) {
            best[group] = Math.max(best[group], masked);
            isSet[group] = true;
        }

        @Override
        void write(int group, ByteWriter out) {
            out.writeBoolean(isSet[group]);
            if (isSet[group]) {
                out.writeLong(best[group] ^ mask);
            }
        }

        @Override
        void merge(int group, ByteReader in) {
            if (in.readBoolean()) {
                offer(group, in.readLong() ^ mask);
            }
        }

        @Override
        void absorb(int group, GroupStates other, int otherGroup) {
            if (((LongExtreme) other).isSet[otherGroup]) {
                offer(group, ((LongExtreme) other).best[otherGroup]);
            }
        }

        @Override
        void appendResult(int group, ColumnBuilder results) {
            if (isSet[group]) {
                ((LongColumn.Builder) results).append(best[group] ^ mask);
            } else {
                results.appendDefault();
            }
        }
    }

    /**
     * Points each group at its winning row, whose first column is the result and whose last is compared. The winners of
     * a block are copied out together, so that nothing is allocated for each row and the block itself is not kept.
     */
    private static final class ChosenRow extends GroupStates {
        private static final int BYTES_PER_BLOCK = 128;

        private final Contest contest;
        private final List<DataType> types;
        private @Nullable Block[] blocks = new Block[0];
        private int[] rows = new int[0];

        /** What each group's row takes, as its share of the block that holds it. */
        private int[] sizes = new int[0];

        private long totalSize;

        private ChosenRow(Rule rule, List<DataType> types) {
            this.contest = new Contest(rule);
            this.types = types;
        }

        @Override
        void resize(int capacity) {
            blocks = Arrays.copyOf(blocks, capacity);
            rows = Arrays.copyOf(rows, capacity);
            sizes = Arrays.copyOf(sizes, capacity);
            contest.resize(capacity);
        }

        @Override
        long variableBytes() {
            return totalSize;
        }

        private void charge(int group, long size) {
            totalSize += size - sizes[group];
            sizes[group] = (int) size;
        }

        @Override
        void add(int[] groups, Block arguments) {
            Block input = new Block(
                    arguments.columns().stream()
                            .map(column -> column instanceof ConstantColumn ? column.flat() : column)
                            .toList(),
                    arguments.rowCount());
            int[] winners = contest.winners(groups, input.column(types.size() - 1));
            int count = 0;
            for (int row : winners) {
                if (offer(groups[row], input, row)) {
                    winners[count++] = row;
                }
            }
            if (count == 0) {
                return;
            }
            Block kept = new Block(
                    input.take(winners, count).columns().stream()
                            .map(Column::flat)
                            .toList(),
                    count);
            long share = kept.byteSize() / count;
            for (int i = 0; i < count; i++) {
                charge(groups[winners[i]], share);
                blocks[groups[winners[i]]] = kept;
                rows[groups[winners[i]]] = i;
            }
        }

        private boolean offer(int group, Block block, int row) {
            Block current = blocks[group];
            if (current == null
                    || contest.beats(
                            block.column(types.size() - 1), row, current.column(types.size() - 1), rows[group])) {
                blocks[group] = block;
                rows[group] = row;
                return true;
            }
            return false;
        }

        @Override
        void write(int group, ByteWriter out) {
            Block block = blocks[group];
            out.writeBoolean(block != null);
            if (block != null) {
                block.slice(rows[group], rows[group] + 1).columns().forEach(column -> ColumnCodec.write(out, column));
            }
        }

        @Override
        void merge(int group, ByteReader in) {
            if (in.readBoolean()) {
                Block row = new Block(
                        types.stream()
                                .map(type -> ColumnCodec.read(in, type, 1))
                                .toList(),
                        1);
                if (offer(group, row, 0)) {
                    charge(group, BYTES_PER_BLOCK + row.byteSize());
                }
            }
        }

        @Override
        void absorb(int group, GroupStates other, int otherGroup) {
            Block block = ((ChosenRow) other).blocks[otherGroup];
            if (block != null && offer(group, block, ((ChosenRow) other).rows[otherGroup])) {
                charge(group, ((ChosenRow) other).sizes[otherGroup]);
            }
        }

        @Override
        void appendResult(int group, ColumnBuilder results) {
            Block block = blocks[group];
            if (block == null) {
                results.appendDefault();
            } else if (!results.type().equals(types.get(0))) {
                // argAndMin and argAndMax give the whole row.
                results.append(TupleColumn.of(block.columns(), block.rowCount()), rows[group]);
            } else {
                results.append(block.column(0), rows[group]);
            }
        }
    }
}
