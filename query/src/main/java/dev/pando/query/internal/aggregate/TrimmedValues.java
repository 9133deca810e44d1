package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps each group's values, and cuts them down to a given number whenever there are twice as many. */
final class TrimmedValues extends GroupStates {
    private static final long BYTES_PER_GROUP = 96;

    private final DataType type;
    private final int size;
    private final Trimmer trimmer;
    private @Nullable ColumnBuilder[] values = new ColumnBuilder[0];
    private long count;
    private long usedGroups;

    /** The size of a value in the latest block, which stands for them all. */
    private long bytesPerValue = Long.BYTES;

    /** Returns the values to keep, of which there are at most {@code size}. */
    interface Trimmer {
        Column trim(Column values, int size);
    }

    private TrimmedValues(DataType type, int size, Trimmer trimmer) {
        this.type = type;
        this.size = size;
        this.trimmer = trimmer;
    }

    static Aggregate declare(Signature call, Trimmer trimmer) {
        int size = (int) Math.min(call.arity(1, 1).parameterCount(1, 1).size(0, 1), Limits.MOST_ELEMENTS);
        DataType type = call.arguments().get(0);
        return Aggregate.of(Types.array(type), () -> new TrimmedValues(type, size, trimmer));
    }

    @Override
    void resize(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    void add(int[] groups, Block arguments) {
        bytesPerValue = arguments.rowCount() == 0 ? bytesPerValue : arguments.flatByteSize() / arguments.rowCount();
        for (int row = 0; row < arguments.rowCount(); row++) {
            append(groups[row], arguments.column(0), row, row + 1);
        }
    }

    private void append(int group, Column source, int from, int to) {
        ColumnBuilder kept = values[group];
        if (kept == null) {
            kept = ColumnBuilder.of(type, 1);
            values[group] = kept;
            usedGroups++;
        }
        kept.appendRange(source, from, to);
        count += (long) to - from;
        if (kept.size() > 2 * size + 16) {
            Column trimmed = trimmed(group);
            count -= (long) kept.size() - trimmed.size();
            ColumnBuilder smaller = ColumnBuilder.of(type, kept.size());
            smaller.appendRange(trimmed, 0, trimmed.size());
            values[group] = smaller;
        }
    }

    private Column trimmed(int group) {
        ColumnBuilder kept = values[group];
        return kept == null ? Vectors.empty(type) : trimmer.trim(kept.build(), size);
    }

    @Override
    void write(int group, ByteWriter out) {
        Column trimmed = trimmed(group);
        out.writeVarLong(trimmed.size());
        ColumnCodec.write(out, trimmed);
    }

    @Override
    void merge(int group, ByteReader in) {
        Column read = ColumnCodec.read(in, type, in.readVarInt());
        append(group, read, 0, read.size());
    }

    @Override
    void absorb(int group, GroupStates other, int otherGroup) {
        Column trimmed = ((TrimmedValues) other).trimmed(otherGroup);
        append(group, trimmed, 0, trimmed.size());
    }

    @Override
    void appendResult(int group, ColumnBuilder results) {
        Results.appendArray(trimmed(group), results);
    }

    @Override
    long variableBytes() {
        return usedGroups * BYTES_PER_GROUP + count * bytesPerValue;
    }
}
