package dev.pando.query.internal.function.text;

import dev.pando.core.column.BytesColumn;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.kernel.Strings;
import org.jspecify.annotations.Nullable;

/** Finds each row's needle, the second operand, in its text, the first. A constant needle is sought in all rows at once. */
final class NeedleSearch {
    private final Strings texts;
    private final Strings needles;
    private final @Nullable BlockSearch block;

    NeedleSearch(Operands operands) {
        texts = operands.strings(0);
        needles = operands.strings(1);
        block = operands.isConstant(1) && !operands.isConstant(0)
                ? new BlockSearch((BytesColumn) operands.flat(0), ((BytesColumn) operands.values(1)).toBytes(0))
                : null;
    }

    Strings texts() {
        return texts;
    }

    int needleLength(int row) {
        return needles.length(row);
    }

    /** Returns the first hit from a position on, or -1. Rows, and positions in a row, must be asked for in order. */
    int find(int row, int from) {
        return block != null
                ? block.find(from, texts.end(row))
                : ByteSearch.find(
                        texts.bytes(), from, texts.end(row), needles.bytes(), needles.start(row), needles.length(row));
    }
}
