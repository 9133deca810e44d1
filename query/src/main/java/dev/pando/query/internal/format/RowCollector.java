package dev.pando.query.internal.format;

import dev.pando.core.column.Block;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.type.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Builds a {@link LoadedBlock}, one value at a time. */
public final class RowCollector {
    private final ColumnBuilder[] builders;
    private final List<BitSet> omitted;
    private int rows;

    public RowCollector(List<Field> columns, int expectedRows) {
        builders = columns.stream()
                .map(column -> ColumnBuilder.of(column.type(), expectedRows))
                .toArray(ColumnBuilder[]::new);
        omitted = Stream.generate(BitSet::new).limit(builders.length).toList();
    }

    public ColumnBuilder builder(int column) {
        return builders[column];
    }

    public void omit(int column) {
        builders[column].appendDefault();
        omitted.get(column).set(rows);
    }

    /** Appends NULL or, as ClickHouse does for a column that cannot hold it, the column's default. */
    public void appendNull(int column) {
        if (builders[column] instanceof NullableColumn.Builder nullable) {
            nullable.appendNull();
        } else {
            omit(column);
        }
    }

    public void endRow() {
        rows++;
    }

    /** Returns the rows that were ended, without one that is under way. */
    public LoadedBlock build() {
        for (int column = 0; column < builders.length; column++) {
            builders[column].truncate(rows);
            omitted.get(column).clear(rows);
        }
        return new LoadedBlock(
                new Block(Arrays.stream(builders).map(ColumnBuilder::build).toList(), rows), omitted);
    }
}
