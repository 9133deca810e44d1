package dev.pando.query.internal.function.kernel;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.binary.ByteWriter;

/** An operand of strings, which is a column or a constant. A row's value is a range of {@link #bytes}. */
public final class Strings {
    private final byte[] bytes;
    private final int[] offsets;
    private final int mask;

    Strings(BytesColumn column, int mask) {
        this.bytes = column.bytes();
        this.offsets = column.offsets();
        this.mask = mask;
    }

    public byte[] bytes() {
        return bytes;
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

    public void copy(int row, ByteWriter out) {
        out.write(bytes, start(row), length(row));
    }
}
