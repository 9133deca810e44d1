package dev.pando.mergetree.internal.index;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.type.DataType;

/** One row of a column, as the end of a range. Values compare in the order of a sorting key. */
record Value(Column column, int row) implements Comparable<Value> {
    /** Returns a row, without the Nullable around it unless it is NULL. */
    static Value of(Column column, int row) {
        if (column instanceof ConstantColumn constant) {
            return of(constant.value(), 0);
        }
        return new Value(
                column instanceof NullableColumn nullable && !nullable.isNull(row) ? nullable.values() : column, row);
    }

    /** Returns whether this is NULL or NaN, which sort after every other value and compare with none. */
    boolean isMissing() {
        return column.isNull(row) || (column instanceof DoubleColumn doubles && Double.isNaN(doubles.values()[row]));
    }

    /** Returns whether the values that equal this one are all the same to a function: true but for zero in a float. */
    boolean isOnlyOneOfItsRank() {
        return !(column instanceof DoubleColumn doubles && doubles.values()[row] == 0);
    }

    /** Returns a one-row column of {@code type}: this value's own, its Nullable, or an Enum with more elements. */
    Column toColumn(DataType type) {
        ColumnBuilder builder = ColumnBuilder.of(type.nonNull(), 1);
        builder.append(column, row);
        return type.isNullable() ? new NullableColumn(builder.build(), new boolean[1]) : builder.build();
    }

    @Override
    public int compareTo(Value other) {
        return column.compare(row, other.column, other.row);
    }
}
