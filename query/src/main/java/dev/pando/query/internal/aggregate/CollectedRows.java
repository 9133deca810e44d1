package dev.pando.query.internal.aggregate;

import static java.util.Objects.requireNonNull;

import dev.pando.core.column.Block;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.group.KeyTable;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps each group's rows, or its distinct rows, in order of arrival. All groups share the columns that hold them. */
class CollectedRows extends GroupStates {
    /** What a key table spends on a key, apart from its values. */
    private static final long BYTES_PER_KEY = 48;

    private final List<DataType> types;
    private final long limit;
    private final BiConsumer<Block, ColumnBuilder> finisher;
    /** Keyed by the group and then the values, if rows are to be distinct. */
    private final @Nullable KeyTable seen;

    private final List<ColumnBuilder> columns;
    private @Nullable Block built;
    private int size;
    private long valueBytes;
    /** For each row, the row before it in its group. */
    private int[] previous = new int[0];

    private int[] lastRows = new int[0];
    private int[] counts = new int[0];

    /** Keeps the first {@code limit} rows of each group. */
    CollectedRows(List<DataType> types, boolean distinct, long limit, BiConsumer<Block, ColumnBuilder> finisher) {
        this.finisher = finisher;
        this.types = types;
        this.limit = limit;
        this.seen = distinct
                ? KeyTable.of(
                        Stream.concat(Stream.of(Types.INT32), types.stream()).toList())
                : null;
        this.columns = types.stream().map(type -> ColumnBuilder.of(type, 0)).toList();
    }

    final int count(int group) {
        return counts[group];
    }

    final Block rows(int group) {
        if (built == null || built.rowCount() != size) {
            built = new Block(columns.stream().map(ColumnBuilder::build).toList(), size);
        }
        return built.take(numbers(group), counts[group]);
    }

    /** Returns how many rows all groups have. */
    final int size() {
        return size;
    }

    /** Returns the numbers of a group's rows among those of all groups. */
    final int[] numbers(int group) {
        int[] rows = new int[counts[group]];
        int row = lastRows[group];
        for (int i = rows.length - 1; i >= 0; i--) {
            rows[i] = row;
            row = previous[row];
        }
        return rows;
    }

    @Override
    void appendResult(int group, ColumnBuilder results) {
        finisher.accept(rows(group), results);
    }

    @Override
    final void resize(int capacity) {
        lastRows = Arrays.copyOf(lastRows, capacity);
        counts = Arrays.copyOf(counts, capacity);
    }

    @Override
    final void add(int[] groups, Block arguments) {
        if (seen != null) {
            number(groups, arguments);
            return;
        }
        int before = size;
        for (int row = 0; row < arguments.rowCount(); row++) {
            keep(groups[row], arguments, row);
        }
        charge(arguments, size - before);
    }

    private void charge(Block arguments, int keptRows) {
        valueBytes += keptRows == 0 ? 0 : arguments.flatByteSize() * keptRows / arguments.rowCount();
    }

    @Override
    final long variableBytes() {
        long kept = valueBytes + (long) Integer.BYTES * previous.length;
        return seen == null ? kept : kept + valueBytes + BYTES_PER_KEY * seen.size();
    }

    /** Adds the rows that are new to their groups. Returns each row's number, which holds if no limit drops any. */
    final int[] number(int[] groups, Block arguments) {
        KeyTable seen = requireNonNull(this.seen);
        long[] groupKeys = new long[arguments.rowCount()];
        Arrays.setAll(groupKeys, row -> groups[row]);
        int[] numbers = new int[arguments.rowCount()];
        int before = seen.size();

        seen.assign(
                new Block(
                        Stream.concat(Stream.of(new LongColumn(Types.INT32, groupKeys)), arguments.columns().stream())
                                .toList(),
                        arguments.rowCount()),
                numbers);
        int[] fresh = KeyTable.firstRows(numbers, numbers.length, before, seen.size());
        for (int i = 0; i < seen.size() - before; i++) {
            keep(groups[fresh[i]], arguments, fresh[i]);
        }
        charge(arguments, seen.size() - before);
        return numbers;
    }

    private void keep(int group, Block arguments, int row) {
        if (counts[group] >= limit) {
            return;
        }
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(arguments.column(i), row);
        }
        if (size == previous.length) {
            previous = Arrays.copyOf(previous, Math.max(16, size + size / 2));
        }
        previous[size] = lastRows[group];
        lastRows[group] = size++;
        counts[group]++;
    }

    @Override
    final void write(int group, ByteWriter out) {
        out.writeVarLong(counts[group]);
        rows(group).columns().forEach(column -> ColumnCodec.write(out, column));
    }

    @Override
    final void merge(int group, ByteReader in) {
        addAll(group, read(in));
    }

    /** Reads the rows that {@link #write} wrote. */
    final Block read(ByteReader in) {
        int rows = in.readVarInt();
        return new Block(
                types.stream().map(type -> ColumnCodec.read(in, type, rows)).toList(), rows);
    }

    @Override
    final void absorb(int group, GroupStates other, int otherGroup) {
        addAll(group, ((CollectedRows) other).rows(otherGroup));
    }
}
