package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import java.util.Arrays;

/**
 * Rows in order of the partition that their key's hash puts them in. Equal keys share a partition, and keep their order.
 *
 * @param starts where each partition's rows start in {@code order}, and then where the last one's end
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or printed.
public record Partitioning(int[] order, int[] starts) {
    private static final int BITS = 8;

    /** Enough that one partition of some millions of keys fits a core's cache. */
    public static final int COUNT = 1 << BITS;

    public static Partitioning of(Block keys) {
        return of(KeyHashes.of(keys), keys.rowCount(), new int[keys.rowCount()]);
    }

    /** Takes the {@link KeyHashes} of the rows, and an array for their order. */
    static Partitioning of(long[] hashes, int rows, int[] order) {
        int[] starts = count(hashes, rows);
        order(hashes, rows, starts.clone(), order);
        return new Partitioning(order, starts);
    }

    /** Returns the rows of one partition. */
    public int[] rows(int partition) {
        return Arrays.copyOfRange(order, starts[partition], starts[partition + 1]);
    }

    private static int[] count(long[] hashes, int rows) {
        int[] starts = new int[COUNT + 1];
        for (int row = 0; row < rows; row++) {
            starts[1 + (int) (hashes[row] >>> -BITS)]++;
        }
        for (int partition = 0; partition < COUNT; partition++) {
            starts[partition + 1] += starts[partition];
        }
        return starts;
    }

    private static void order(long[] hashes, int rows, int[] next, int[] order) {
        for (int row = 0; row < rows; row++) {
            order[next[(int) (hashes[row] >>> -BITS)]++] = row;
        }
    }
}
