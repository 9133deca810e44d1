package dev.pando.mergetree.internal.write;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import java.util.Arrays;
import java.util.List;

/** Groups the rows of a block by the value of the partition key. */
final class Partitioner {
    private final Column[] key;
    private final long mostPartitions;

    /** By partition, in the order of first occurrence: its first row, and its number of rows. */
    private int[] firstRows = new int[4];

    private int[] sizes = new int[4];

    /** The partitions in the order of their values. */
    private int[] sorted = new int[4];

    private int count;

    private Partitioner(Block key, long mostPartitions) {
        this.key = key.columns().toArray(Column[]::new);
        this.mostPartitions = mostPartitions;
    }

    /**
     * Returns the rows of each partition, in the order that the partitions first occur.
     *
     * @param mostPartitions 0 for no limit
     */
    static List<int[]> split(Block key, long mostPartitions) {
        return new Partitioner(key, mostPartitions).split(key.rowCount());
    }

    private List<int[]> split(int rows) {
        int[] partitionOfRow = new int[rows];
        int partition = -1;
        for (int row = 0; row < rows; row++) {
            if (partition < 0 || compare(row, firstRows[partition]) != 0) {
                partition = findOrAdd(row);
            }
            partitionOfRow[row] = partition;
            sizes[partition]++;
        }
        int[][] groups = new int[count][];
        Arrays.setAll(groups, index -> new int[sizes[index]]);
        int[] filled = new int[count];
        for (int row = 0; row < rows; row++) {
            groups[partitionOfRow[row]][filled[partitionOfRow[row]]++] = row;
        }
        return List.of(groups);
    }

    private int findOrAdd(int row) {
        int from = 0;
        for (int to = count; from < to; ) {
            int middle = (from + to) >>> 1;
            int order = compare(row, firstRows[sorted[middle]]);
            if (order == 0) {
                return sorted[middle];
            }
            if (order < 0) {
                to = middle;
            } else {
                from = middle + 1;
            }
        }
        if (mostPartitions > 0 && count == mostPartitions) {
            throw new PandoException(
                    ErrorCode.TOO_MANY_PARTS,
                    ("One insert block has rows of more than %d partitions (max_partitions_per_insert_block). Each becomes a "
                                    + "part of its own, so choose a coarser partition key, or raise the setting")
                            .formatted(mostPartitions));
        }
        if (count == sorted.length) {
            firstRows = Arrays.copyOf(firstRows, 2 * count);
            sizes = Arrays.copyOf(sizes, 2 * count);
            sorted = Arrays.copyOf(sorted, 2 * count);
        }
        System.arraycopy(sorted, from, sorted, from + 1, count - from);
        sorted[from] = count;
        firstRows[count] = row;
        return count++;
    }

    private int compare(int row, int otherRow) {
        for (Column column : key) {
            int order = column.compare(row, column, otherRow);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
