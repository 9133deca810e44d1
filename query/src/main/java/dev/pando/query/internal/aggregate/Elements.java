package dev.pando.query.internal.aggregate;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import java.util.Arrays;
import java.util.List;

/** The elements of a block of arrays as rows, each in the group of its array. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or printed.
record Elements(int[] groups, List<Column> columns, int[] offsets) {
    static Elements of(int[] groups, Block arguments) {
        List<ArrayColumn> arrays = arguments.columns().stream()
                .map(column -> (ArrayColumn) column.flat())
                .toList();
        int[] offsets = arrays.get(0).offsets();
        int rows = arguments.rowCount();
        if (arrays.stream().anyMatch(other -> !Arrays.equals(offsets, 0, rows + 1, other.offsets(), 0, rows + 1))) {
            throw new PandoException(ErrorCode.SIZES_OF_ARRAYS_DONT_MATCH, "The arrays of one row differ in length");
        }
        int[] elementGroups = new int[offsets[rows]];
        for (int row = 0; row < rows; row++) {
            Arrays.fill(elementGroups, offsets[row], offsets[row + 1], groups[row]);
        }
        return new Elements(
                elementGroups, arrays.stream().map(ArrayColumn::elements).toList(), offsets);
    }
}
