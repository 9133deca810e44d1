package dev.pando.query.internal.group;

import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import java.util.List;

/**
 * Numbers keys of several columns as pairs: the number of all columns but the last, and the number of the last. A
 * dictionary-coded string so costs one look-up for each entry, however it is combined.
 */
final class CompositeNumbering implements Numbering {
    private final Numbering head;
    private final Numbering last;
    private final LongNumbers pairs = new LongNumbers(Long.SIZE);

    CompositeNumbering(List<DataType> types) {
        head = Numbering.of(types.subList(0, types.size() - 1));
        last = Numbering.of(types.subList(types.size() - 1, types.size()));
    }

    @Override
    public void number(List<Column> columns, int rows, int[] numbers, boolean mayAdd) {
        long[] keys = new long[rows];
        head.number(columns.subList(0, columns.size() - 1), rows, numbers, mayAdd);
        for (int row = 0; row < rows; row++) {
            keys[row] = (long) numbers[row] << Integer.SIZE;
        }
        last.number(columns.subList(columns.size() - 1, columns.size()), rows, numbers, mayAdd);
        for (int row = 0; row < rows; row++) {
            keys[row] |= Integer.toUnsignedLong(numbers[row]);
        }
        // A half that is absent makes a pair that was never added.
        pairs.number(keys, rows, numbers, mayAdd);
    }

    @Override
    public int size() {
        return pairs.size();
    }
}
