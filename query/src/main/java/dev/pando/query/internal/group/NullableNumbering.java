package dev.pando.query.internal.group;

import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.type.DataType;
import java.util.List;

/** Numbers one nullable column, in which NULL is a key like any other. */
final class NullableNumbering implements Numbering {
    private static final long NULL_KEY = Long.MIN_VALUE;

    private final Numbering values;
    private final LongNumbers table = new LongNumbers(Long.SIZE);

    NullableNumbering(DataType inner) {
        values = Numbering.of(List.of(inner));
    }

    @Override
    public void number(List<Column> columns, int rows, int[] numbers, boolean mayAdd) {
        NullableColumn column =
                (NullableColumn) (columns.get(0) instanceof ConstantColumn constant ? constant.flat() : columns.get(0));
        values.number(List.of(column.values()), rows, numbers, mayAdd);
        boolean[] nulls = column.nulls();
        long[] keys = new long[rows];
        for (int row = 0; row < rows; row++) {
            keys[row] = nulls[row] ? NULL_KEY : numbers[row];
        }
        table.number(keys, rows, numbers, mayAdd);
    }

    @Override
    public int size() {
        return table.size();
    }
}
