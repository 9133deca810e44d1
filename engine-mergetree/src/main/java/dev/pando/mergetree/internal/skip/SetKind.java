package dev.pando.mergetree.internal.skip;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.DataType;
import java.util.Arrays;
import java.util.List;

/**
 * {@code set(mostRows)}: the distinct rows of the elements, unless there are too many.
 *
 * @param mostRows 0 for as many as any set may have
 */
public record SetKind(long mostRows) implements IndexKind {
    private static final int MOST_ROWS = 1 << 16;
    private static final int MOST_BYTES = 16 << 20;
    private static final int FIRST_SLICE_ROWS = 256;

    public static Block read(ByteReader in, List<DataType> types) {
        int rows = in.readVarInt();
        return new Block(
                types.stream().map(type -> ColumnCodec.read(in, type, rows)).toList(), rows);
    }

    @Override
    public Summarizer newSummarizer(List<DataType> types) {
        long limit = mostRows == 0 ? MOST_ROWS : Math.min(mostRows, MOST_ROWS);
        return new Summarizer() {
            private Block rows = Block.of();
            private boolean isGivenUp;

            @Override
            public void add(Block elements) {
                // Sorting takes the two zeros for one value, which a function such as 1 / x does not.
                isGivenUp = isGivenUp || elements.columns().stream().anyMatch(SetKind::hasNegativeZero);
                Block candidates = withoutRepeatedCodes(elements);
                // In growing slices, so that a set with too many rows is given up before they are all sorted.
                for (int from = 0; from < candidates.rowCount() && !isGivenUp; ) {
                    int to = (int) Math.min(candidates.rowCount(), 4L * from + limit + FIRST_SLICE_ROWS);
                    Block added = candidates.slice(from, to);
                    rows = distinct(rows.rowCount() == 0 ? added : Block.concatenate(List.of(rows, added)));
                    isGivenUp = rows.rowCount() > limit || rows.flatByteSize() > MOST_BYTES;
                    from = to;
                }
            }

            @Override
            public void write(ByteWriter out) {
                if (!isGivenUp) {
                    out.writeVarLong(rows.rowCount());
                    rows.columns().forEach(column -> ColumnCodec.write(out, column));
                }
            }
        };
    }

    /** Spares the usual index, on one column of a few strings, from sorting all its rows. */
    private static Block withoutRepeatedCodes(Block block) {
        if (block.columnCount() > 1 || !(block.column(0) instanceof DictionaryColumn dictionary)) {
            return block;
        }
        boolean[] seen = new boolean[dictionary.entries().size()];
        int[] firstRows = new int[seen.length];
        int count = 0;
        for (int row = 0; row < block.rowCount(); row++) {
            int code = dictionary.codes()[row];
            if (!seen[code]) {
                seen[code] = true;
                firstRows[count++] = row;
            }
        }
        return block.take(firstRows, count);
    }

    private static Block distinct(Block block) {
        Column[] columns = block.columns().toArray(Column[]::new);
        int[] order =
                RowSorter.sort(block.columns().stream().map(SortKey::ascending).toList(), block.rowCount());
        int count = 0;
        for (int row : order) {
            if (count == 0 || differ(columns, order[count - 1], row)) {
                order[count++] = row;
            }
        }
        return new Block(
                block.take(order, count).columns().stream().map(Column::flat).toList(), count);
    }

    private static boolean differ(Column[] columns, int row, int otherRow) {
        for (Column column : columns) {
            if (column.compare(row, column, otherRow) != 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasNegativeZero(Column column) {
        if (column instanceof DoubleColumn doubles) {
            return Arrays.stream(doubles.values(), 0, doubles.size())
                    .anyMatch(value -> Double.compare(value, -0.0) == 0);
        }
        return (column instanceof ConstantColumn constant && hasNegativeZero(constant.value()))
                || (column instanceof NullableColumn nullable && hasNegativeZero(nullable.values()))
                || (column instanceof ArrayColumn arrays && hasNegativeZero(arrays.elements()))
                || (column instanceof TupleColumn tuples
                        && tuples.elements().stream().anyMatch(SetKind::hasNegativeZero));
    }
}
