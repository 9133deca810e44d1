package dev.pando.core.column;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A run of rows, as columns of equal size. Columns are known by position; a block may have rows and no columns. */
public final class Block {
    private final List<Column> columns;
    private final int rowCount;

    public Block(List<Column> columns, int rowCount) {
        this.columns = List.copyOf(columns);
        this.rowCount = rowCount;
        for (Column column : this.columns) {
            if (column.size() != rowCount) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "A block of %d rows cannot have a column of %d".formatted(rowCount, column.size()));
            }
        }
    }

    public static Block of(Column... columns) {
        return new Block(List.of(columns), columns.length == 0 ? 0 : columns[0].size());
    }

    /** Starts a block that is built row by row from Java objects. */
    public static Builder builder(List<Field> fields) {
        return new Builder(fields);
    }

    /** Joins one or more blocks of the same types end to end. */
    public static Block concatenate(List<Block> blocks) {
        List<Column> joined = IntStream.range(0, blocks.get(0).columnCount())
                .mapToObj(position -> Column.concatenate(
                        blocks.stream().map(block -> block.column(position)).toList()))
                .toList();
        return new Block(
                joined,
                Math.toIntExact(blocks.stream().mapToLong(Block::rowCount).sum()));
    }

    public int rowCount() {
        return rowCount;
    }

    public int columnCount() {
        return columns.size();
    }

    public Column column(int position) {
        return columns.get(position);
    }

    public List<Column> columns() {
        return columns;
    }

    /** Returns one row as Java objects; see {@link Column#get}. */
    public List<@Nullable Object> row(int row) {
        return columns.stream().map(column -> column.get(row)).toList();
    }

    /** Returns roughly how much memory the rows take. */
    public long byteSize() {
        return columns.stream().mapToLong(Column::byteSize).sum();
    }

    /** Returns roughly how much memory the rows would take as {@linkplain Column#flat flat} columns. */
    public long flatByteSize() {
        return columns.stream()
                .mapToLong(column -> column instanceof ConstantColumn constant
                        ? constant.byteSize() * rowCount
                        : Math.max(column.byteSize(), column.expandedBytes()))
                .sum();
    }

    /** Returns the rows at {@code rows[0]} to {@code rows[count - 1]}. */
    public Block take(int[] rows, int count) {
        return new Block(
                columns.stream().map(column -> column.take(rows, count)).toList(), count);
    }

    /** Returns the rows from {@code from} up to, and without, {@code to}. */
    public Block slice(int from, int to) {
        return new Block(columns.stream().map(column -> column.slice(from, to)).toList(), to - from);
    }

    @Override
    public String toString() {
        return columns.toString();
    }

    /** Collects rows of Java objects, converted as {@link ColumnBuilder#appendValue} converts them. */
    public static final class Builder {
        private final List<Field> fields;
        private final List<ColumnBuilder> columns;
        private int rowCount;

        private Builder(List<Field> fields) {
            this.fields = List.copyOf(fields);
            this.columns = fields.stream()
                    .map(field -> ColumnBuilder.of(field.type(), 0))
                    .toList();
        }

        /** Adds a row. One that is refused leaves the builder as it was. */
        public Builder addRow(@Nullable Object... values) {
            if (values.length != fields.size()) {
                throw new PandoException(
                        ErrorCode.NUMBER_OF_COLUMNS_DOESNT_MATCH,
                        "Row %d has %d values for the columns %s".formatted(rowCount + 1, values.length, fields));
            }
            for (int i = 0; i < values.length; i++) {
                try {
                    columns.get(i).appendValue(values[i]);
                } catch (PandoException e) {
                    columns.forEach(column -> column.truncate(rowCount));
                    throw e.withContext("Row %d, column %s"
                            .formatted(rowCount + 1, fields.get(i).name()));
                }
            }
            rowCount++;
            return this;
        }

        public Block build() {
            return new Block(columns.stream().map(ColumnBuilder::build).toList(), rowCount);
        }
    }
}
