package dev.pando.query.internal.aggregate.sketch;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.Arrays;

/** Dunning's t-digest: clusters of neighbouring numbers, which are smaller towards both ends. */
public final class TDigest implements Sketch<TDigest> {
    private static final double ERROR = 0.01;
    private static final int MOST_UNMERGED = 2048;

    /** A mean as a float in the high half, in bits that sort as it does, and a weight as a float in the low half. */
    private long[] clusters = new long[2];

    private int size;
    private int unmerged;

    /** Returns what {@link #add} takes for a number that counts {@code weight} times. */
    public static long cluster(double mean, double weight) {
        int bits = Float.floatToIntBits((float) mean);
        return ((long) (bits ^ ((bits >> 31) >>> 1)) << 32) | Float.floatToIntBits((float) weight);
    }

    private static double mean(long cluster) {
        int bits = (int) (cluster >> 32);
        return Float.intBitsToFloat(bits ^ ((bits >> 31) >>> 1));
    }

    private static double weight(long cluster) {
        return Float.intBitsToFloat((int) cluster);
    }

    @Override
    public void add(long[] added, int from, int to) {
        for (int i = from; i < to; i++) {
            add(added[i]);
        }
    }

    private void add(long cluster) {
        if (Double.isNaN(mean(cluster)) || !(weight(cluster) > 0)) {
            return;
        }
        if (size == clusters.length) {
            clusters = Arrays.copyOf(clusters, 2 * size);
        }
        clusters[size++] = cluster;
        if (++unmerged > MOST_UNMERGED) {
            compress();
        }
    }

    private double totalWeight() {
        return Arrays.stream(clusters, 0, size).mapToDouble(TDigest::weight).sum();
    }

    private void compress() {
        if (unmerged == 0) {
            return;
        }
        Arrays.sort(clusters, 0, size);
        double total = totalWeight();
        double before = 0;
        int last = 0;
        for (int i = 1; i < size; i++) {
            double left = weight(clusters[last]);
            double right = weight(clusters[i]);
            double low = (before + left / 2) / total;
            double high = (before + left + right / 2) / total;
            double from = mean(clusters[last]);
            double to = mean(clusters[i]);
            if (left + right <= 4 * total * ERROR * Math.min(low * (1 - low), high * (1 - high))
                    && (from == to || Double.isFinite(to - from))) {
                clusters[last] = cluster(from == to ? from : from + right * (to - from) / (left + right), left + right);
            } else {
                before += left;
                clusters[++last] = clusters[i];
            }
        }
        size = last + 1;
        unmerged = 0;
    }

    @Override
    public void merge(TDigest other) {
        for (int i = 0; i < other.size; i++) {
            add(other.clusters[i]);
        }
    }

    /** Interpolates between the middles of clusters. One that is a single number covers all its own rank. */
    public double quantile(double level) {
        compress();
        double rank = level * totalWeight();
        double before = 0;
        for (int i = 0; i < size; i++) {
            double weight = weight(clusters[i]);
            if (before + weight / 2 >= rank) {
                long previous = clusters[Math.max(0, i - 1)];
                double left = weight(previous) == 1 ? before : before - weight(previous) / 2;
                double right = weight == 1 ? before : before + weight / 2;
                if (i == 0 || rank <= left) {
                    return mean(previous);
                }
                double share = (rank - left) / (right - left);
                return rank >= right ? mean(clusters[i]) : (1 - share) * mean(previous) + share * mean(clusters[i]);
            }
            before += weight;
        }
        return size == 0 ? Double.NaN : mean(clusters[size - 1]);
    }

    @Override
    public void write(ByteWriter out) {
        compress();
        out.writeVarLong(size);
        Arrays.stream(clusters, 0, size).forEach(out::writeLong);
    }

    @Override
    public void read(ByteReader in) {
        for (int count = in.readVarInt(); count > 0; count--) {
            add(in.readLong());
        }
    }

    @Override
    public long bytes() {
        return 40L + (long) Long.BYTES * clusters.length;
    }
}
