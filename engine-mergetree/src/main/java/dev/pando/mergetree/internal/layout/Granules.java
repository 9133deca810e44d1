package dev.pando.mergetree.internal.layout;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.layout.GranuleSizes;
import java.util.Arrays;

/** The sizes of a part's granules: the runs of rows that the primary index tells apart, and that are read whole. */
public final class Granules implements GranuleSizes {
    private final long[] rowsBefore;
    private final long[] bytesBefore;

    private Granules(long[] rowsBefore, long[] bytesBefore) {
        this.rowsBefore = rowsBefore;
        this.bytesBefore = bytesBefore;
    }

    public static Granules read(ByteReader in) {
        Builder builder = new Builder();
        for (int remaining = in.readVarInt(); remaining > 0; remaining--) {
            builder.add(in.readVarInt(), in.readVarLong());
        }
        return builder.build();
    }

    public void write(ByteWriter out) {
        out.writeVarLong(count());
        for (int granule = 0; granule < count(); granule++) {
            out.writeVarLong(rows(granule));
            out.writeVarLong(bytes(granule, granule + 1));
        }
    }

    @Override
    public int count() {
        return rowsBefore.length - 1;
    }

    @Override
    public int rows(int granule) {
        return (int) rows(granule, granule + 1);
    }

    /** Returns the rows of the granules from {@code from} up to, and without, {@code to}. */
    public long rows(int from, int to) {
        return rowsBefore[to] - rowsBefore[from];
    }

    /** Returns roughly how much memory those granules take when all their columns are decoded. */
    public long bytes(int from, int to) {
        return bytesBefore[to] - bytesBefore[from];
    }

    /** Returns the end of the longest run from {@code from} that is within all three limits, or of one granule. */
    public int endOfRun(int from, int greatestEnd, long mostRows, long mostBytes) {
        int end = from + 1;
        while (end < greatestEnd && rows(from, end + 1) <= mostRows && bytes(from, end + 1) <= mostBytes) {
            end++;
        }
        return end;
    }

    /** Collects granules in order. */
    public static final class Builder {
        private long[] rowsBefore = new long[2];
        private long[] bytesBefore = new long[2];
        private int count;

        public void add(int rows, long bytes) {
            if (count + 1 == rowsBefore.length) {
                rowsBefore = Arrays.copyOf(rowsBefore, 2 * rowsBefore.length);
                bytesBefore = Arrays.copyOf(bytesBefore, rowsBefore.length);
            }
            rowsBefore[count + 1] = rowsBefore[count] + rows;
            bytesBefore[count + 1] = bytesBefore[count] + bytes;
            count++;
        }

        public Granules build() {
            return new Granules(Arrays.copyOf(rowsBefore, count + 1), Arrays.copyOf(bytesBefore, count + 1));
        }
    }
}
