package dev.pando.query.internal.aggregate.sketch;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Keeps every long that it is given, in arrays that are never copied to grow or to merge. */
public final class ExactValues implements Sketch<ExactValues> {
    private static final int MOST_VALUES_PER_ARRAY = 32 * 1024;
    private static final int FIXED_BYTES = 96;

    private final List<long[]> full = new ArrayList<>();
    private long[] current = new long[2];
    private int used;
    private long count;

    @Override
    public void add(long[] values, int from, int to) {
        for (int next = from; next < to; ) {
            if (used == current.length) {
                full.add(current);
                current = new long[(int) Math.min(MOST_VALUES_PER_ARRAY, count)];
                used = 0;
            }
            int copied = Math.min(to - next, current.length - used);
            System.arraycopy(values, next, current, used, copied);
            used += copied;
            count += copied;
            next += copied;
        }
    }

    public long count() {
        return count;
    }

    /** Returns all values, in order of arrival. */
    public List<long[]> arrays() {
        List<long[]> all = new ArrayList<>(full);
        all.add(Arrays.copyOf(current, used));
        return all;
    }

    @Override
    public void merge(ExactValues other) {
        if (!other.full.isEmpty()) {
            full.add(Arrays.copyOf(current, used));
            used = 0;
            full.addAll(other.full);
            count += other.count - other.used;
        }
        add(other.current, 0, other.used);
    }

    @Override
    public void write(ByteWriter out) {
        out.writeVarLong(count);
        for (long[] values : arrays()) {
            for (long value : values) {
                out.writeLong(value);
            }
        }
    }

    @Override
    public void read(ByteReader in) {
        long claimed = in.readVarLong();
        if (claimed < 0 || claimed > in.remaining() / Long.BYTES) {
            throw ByteReader.corrupted("a state of an exact quantile is shorter than its " + claimed + " values");
        }
        long[] values = new long[(int) claimed];
        Arrays.setAll(values, index -> in.readLong());
        add(values, 0, values.length);
    }

    @Override
    public long bytes() {
        return FIXED_BYTES + Long.BYTES * (count - used + current.length);
    }
}
