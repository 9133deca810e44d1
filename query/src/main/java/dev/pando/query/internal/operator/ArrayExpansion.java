package dev.pando.query.internal.operator;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that ARRAY JOIN makes of one block, in blocks of a bounded size however long the arrays are. */
final class ArrayExpansion implements BlockReader {
    private final List<ArrayColumn> arrays = new ArrayList<>();
    private final Block carried;
    private final boolean keepsEmpty;
    private int row;
    private int element;

    /** Takes a block of the arrays, then the carried columns. */
    ArrayExpansion(Block block, Plan.ArrayJoin plan) {
        int arrayCount = plan.arrays().size();
        block.columns().subList(0, arrayCount).forEach(column -> arrays.add((ArrayColumn) column.flat()));
        this.carried = new Block(block.columns().subList(arrayCount, block.columnCount()), block.rowCount());
        this.keepsEmpty = plan.keepsEmpty();
        int end = block.rowCount() + 1;
        for (ArrayColumn other : arrays) {
            if (!Arrays.equals(arrays.get(0).offsets(), 0, end, other.offsets(), 0, end)) {
                throw new PandoException(
                        ErrorCode.SIZES_OF_ARRAYS_DONT_MATCH,
                        "The arrays of one ARRAY JOIN differ in length within a row");
            }
        }
    }

    @Override
    public @Nullable Block next() {
        if (row == carried.rowCount()) {
            return null;
        }
        int[] offsets = arrays.get(0).offsets();
        int capacity = (int) Math.min(Blocks.MAX_ROWS, (long) offsets[carried.rowCount()] + carried.rowCount());
        int[] rows = new int[capacity];
        int[] elements = new int[capacity];
        int count = 0;
        while (count < capacity && row < carried.rowCount()) {
            boolean isEmpty = offsets[row] == offsets[row + 1];
            if (!isEmpty || keepsEmpty) {
                rows[count] = row;
                elements[count++] = isEmpty ? offsets[carried.rowCount()] : element++;
            }
            if (element == offsets[row + 1]) {
                row++;
            }
        }
        List<Column> columns = new ArrayList<>(carried.take(rows, count).columns());
        for (ArrayColumn array : arrays) {
            columns.add(
                    keepsEmpty
                            ? Vectors.takeOrDefault(array.elements(), Arrays.copyOf(elements, count))
                            : array.elements().take(elements, count));
        }
        return new Block(columns, count);
    }
}
