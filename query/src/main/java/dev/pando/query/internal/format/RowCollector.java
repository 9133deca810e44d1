package dev.pando.query.internal.format;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.type.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Builds a {@link LoadedBlock}, one value at a time. */
public final class RowCollector {
    private final ColumnBuilder[] builders;
    private final List<BitSet> omitted;
    private final boolean takesNullAsDefault;
    private final boolean marksOmitted;
    private int rows;

    public RowCollector(List<Field> columns, int expectedRows, QueryContext query) {
        builders = columns.stream()
                .map(column -> ColumnBuilder.of(column.type(), expectedRows))
                .toArray(ColumnBuilder[]::new);
        omitted = Stream.generate(BitSet::new).limit(builders.length).toList();
        takesNullAsDefault = query.get(FormatSettings.NULL_AS_DEFAULT);
        marksOmitted = query.get(FormatSettings.DEFAULTS_FOR_OMITTED);
    }

    /** Makes room for strings as long as those of an earlier block, which spares copying them as they grow. */
    public void expectStringsOf(Block earlier) {
        for (int column = 0; column < builders.length; column++) {
            if (builders[column] instanceof BytesColumn.Builder strings
                    && earlier.column(column) instanceof BytesColumn sample) {
                long bytes = sample.offsets()[sample.size()];
                strings.reserve(bytes + bytes / 8);
            }
        }
    }

    public ColumnBuilder builder(int column) {
        return builders[column];
    }

    public int rows() {
        return rows;
    }

    /** Returns whether the row that is under way has a value for a column. */
    public boolean has(int column) {
        return builders[column].size() > rows;
    }

    public void omit(int column) {
        omitted.get(column).set(builders[column].size(), marksOmitted);
        builders[column].appendDefault();
    }

    /** Appends NULL or, as ClickHouse does for a column that cannot hold it, the column's default. */
    public void appendNull(int column) {
        if (builders[column] instanceof NullableColumn.Builder nullable) {
            nullable.appendNull();
        } else if (takesNullAsDefault) {
            omit(column);
        } else {
            throw new PandoException(
                    ErrorCode.CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN,
                    "The column cannot hold NULL, and input_format_null_as_default is 0");
        }
    }

    public void endRow() {
        rows++;
    }

    /** Ends a row, and omits the columns that it has no value for. */
    public void endSparseRow() {
        for (int column = 0; column < builders.length; column++) {
            if (!has(column)) {
                omit(column);
            }
        }
        rows++;
    }

    /** Forgets the row that is under way. */
    public void dropRow() {
        for (int column = 0; column < builders.length; column++) {
            builders[column].truncate(rows);
            omitted.get(column).clear(rows);
        }
    }

    /** Returns the rows that were ended, without one that is under way. */
    public LoadedBlock build() {
        dropRow();
        return new LoadedBlock(
                new Block(Arrays.stream(builders).map(ColumnBuilder::build).toList(), rows), omitted);
    }
}
