package dev.pando.query.internal.function.text;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.type.Types;

/** Copies a column with some ranges replaced, from front to back. All that lies between two of them is one copy. */
final class Splice {
    private final byte[] text;
    private final int[] offsets;
    private final int rows;
    private final StringsWriter out;
    private int copied;

    Splice(BytesColumn column) {
        text = column.bytes();
        offsets = column.offsets();
        rows = column.size();
        out = new StringsWriter(rows, offsets[rows]);
    }

    void remove(int from, int to) {
        out.write(text, copied, from - copied);
        copied = to;
    }

    /** Puts bytes where the last range was removed. */
    void insert(byte[] source, int from, int length) {
        out.write(source, from, length);
    }

    void endRow(int row) {
        out.endString(offsets[row + 1] - copied);
    }

    BytesColumn build() {
        out.write(text, copied, offsets[rows] - copied);
        return out.build(Types.STRING);
    }
}
