package dev.pando.query.internal.function.collection;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.function.kernel.Limits;
import java.util.Arrays;

/** Builds arrays by listing which existing elements they have, and then takes all the elements at once. */
final class Picks {
    private int[] positions = new int[16];
    private int count;

    /** Adds the positions of one row's elements. */
    interface Picker {
        void pick(int row, Picks picks);
    }

    private Picks() {}

    static ArrayColumn of(DataType type, Column elements, int rows, Picker picker) {
        Picks picks = new Picks();
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            picker.pick(row, picks);
            offsets[row + 1] = picks.count;
        }
        return new ArrayColumn(type, elements.take(picks.positions, picks.count), offsets, rows);
    }

    void add(int position) {
        if (count == positions.length) {
            Limits.checkElements(count + 1L);
            positions = Arrays.copyOf(positions, 2 * count);
        }
        positions[count++] = position;
    }

    void addRange(int from, int to) {
        for (int position = from; position < to; position++) {
            add(position);
        }
    }
}
