package dev.pando.query.internal.function.kernel;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;

/** An operand of arrays or maps, which is a column or a constant. A row's value is a range of {@link #elements}. */
public final class Lists {
    private final Column elements;
    private final int[] offsets;
    private final int mask;

    Lists(ArrayColumn column, int mask) {
        this.elements = column.elements();
        this.offsets = column.offsets();
        this.mask = mask;
    }

    public Column elements() {
        return elements;
    }

    public int start(int row) {
        return offsets[row & mask];
    }

    public int end(int row) {
        return offsets[(row & mask) + 1];
    }

    public int length(int row) {
        return end(row) - start(row);
    }
}
