package dev.pando.query.internal.aggregate.sketch;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.query.internal.function.hash.IntegerHashes;
import java.util.Arrays;

/** A uniform sample of up to 8,192 numbers. Its draws depend only on how many it has seen, so replicas agree. */
public final class Reservoir implements Sketch<Reservoir> {
    private static final int CAPACITY = 8192;

    private double[] sample = new double[2];
    private long seen;

    private int size() {
        return (int) Math.min(seen, CAPACITY);
    }

    /** Returns a number from 0 up to, and without, {@code bound}. */
    private static long draw(long seed, long bound) {
        return Math.multiplyHigh(IntegerHashes.mix(seed * 0x9E37_79B9_7F4A_7C15L) >>> 1, 2 * bound);
    }

    @Override
    public void add(long[] added, int from, int to) {
        for (int i = from; i < to; i++) {
            add(added[i]);
        }
    }

    private void add(long bits) {
        double value = Double.longBitsToDouble(bits);
        if (Double.isNaN(value)) {
            return;
        }
        if (seen == sample.length && seen < CAPACITY) {
            sample = Arrays.copyOf(sample, 2 * sample.length);
        }
        long slot = seen < CAPACITY ? seen : draw(seen, seen + 1);
        seen++;
        if (slot < CAPACITY) {
            sample[(int) slot] = value;
        }
    }

    @Override
    public void merge(Reservoir other) {
        if (other.seen <= CAPACITY) {
            addEach(other.sample, other.size());
        } else if (seen <= CAPACITY) {
            double[] own = sample;
            int count = size();
            sample = other.sample.clone();
            seen = other.seen;
            addEach(own, count);
        } else {
            seen += other.seen;
            for (int slot = 0; slot < CAPACITY; slot++) {
                sample[slot] = draw(seen * CAPACITY + slot, seen) < other.seen ? other.sample[slot] : sample[slot];
            }
        }
    }

    private void addEach(double[] values, int count) {
        for (int i = 0; i < count; i++) {
            add(Double.doubleToRawLongBits(values[i]));
        }
    }

    /** Interpolates between the two numbers nearest to each level, or gives NaN if there are none. */
    public double[] quantiles(double[] levels) {
        double[] sorted = Arrays.copyOf(sample, size());
        Arrays.sort(sorted);
        return Arrays.stream(levels)
                .map(level -> {
                    double rank = level * (sorted.length - 1);
                    int below = (int) rank;
                    if (below + 1 >= sorted.length) {
                        return sorted.length == 0 ? Double.NaN : sorted[below];
                    }
                    return sorted[below] * (below + 1 - rank) + sorted[below + 1] * (rank - below);
                })
                .toArray();
    }

    @Override
    public void write(ByteWriter out) {
        out.writeVarLong(seen);
        for (int i = 0; i < size(); i++) {
            out.writeLong(Double.doubleToLongBits(sample[i]));
        }
    }

    @Override
    public void read(ByteReader in) {
        long count = in.readVarLong();
        for (long i = Math.min(count, CAPACITY); i > 0; i--) {
            add(in.readLong());
        }
        seen = count > CAPACITY && seen == CAPACITY ? count : seen;
    }

    @Override
    public long bytes() {
        return 40L + (long) Double.BYTES * sample.length;
    }
}
