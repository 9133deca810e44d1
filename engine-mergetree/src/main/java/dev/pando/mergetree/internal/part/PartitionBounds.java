package dev.pando.mergetree.internal.part;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a part's rows lie with respect to the partition key.
 *
 * @param value one row, with a column for each element of the key
 * @param extremes two rows, with a column for each column that the key reads, in order of id: no value of the part is
 *     below the first or above the second
 */
public record PartitionBounds(Block value, Block extremes) {
    /** Returns the least and the greatest of the given rows of each column. */
    public static Block extremesOf(List<Column> columns, int[] rows) {
        return new Block(
                columns.stream().map(column -> extremesOf(column, rows)).toList(), 2);
    }

    /** Returns bounds that hold for all the rows of parts of one partition. */
    public static PartitionBounds union(List<PartitionBounds> all) {
        // The types are those of whichever part came last; they differ only in what an Enum has gained.
        PartitionBounds last = all.get(all.size() - 1);
        List<Column> candidates = new ArrayList<>();
        for (int position = 0; position < last.extremes.columnCount(); position++) {
            ColumnBuilder values =
                    ColumnBuilder.of(last.extremes.column(position).type(), 2 * all.size());
            for (PartitionBounds bounds : all) {
                values.appendRange(bounds.extremes.column(position), 0, 2);
            }
            candidates.add(values.build());
        }
        return new PartitionBounds(
                last.value,
                extremesOf(candidates, IntStream.range(0, 2 * all.size()).toArray()));
    }

    private static Column extremesOf(Column column, int[] rows) {
        int least = rows[0];
        int greatest = rows[0];
        for (int row : rows) {
            if (column.compare(row, column, least) < 0) {
                least = row;
            } else if (column.compare(row, column, greatest) > 0) {
                greatest = row;
            }
        }
        return column.take(new int[] {least, greatest}, 2).flat();
    }
}
