package dev.pando.query.internal.function.evaluation;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import org.jspecify.annotations.Nullable;

/** The columns computed so far for some rows: those of a block, or a selection of another frame's. */
final class Frame {
    private final @Nullable Column[] slots;
    private final @Nullable Frame parent;
    private final int[] parentRows;
    private final int rows;

    /** The block's columns take the first slots. */
    Frame(Block block, int inputCount, int slotCount) {
        this(slotCount, null, new int[0], block.rowCount());
        for (int i = 0; i < inputCount; i++) {
            slots[i] = block.column(i);
        }
    }

    private Frame(int slotCount, @Nullable Frame parent, int[] parentRows, int rows) {
        this.slots = new Column[slotCount];
        this.parent = parent;
        this.parentRows = parentRows;
        this.rows = rows;
    }

    int rows() {
        return rows;
    }

    /** Returns a frame over some rows of this one, which reuses what this one has computed. */
    Frame select(int[] selected, int count) {
        return new Frame(slots.length, this, selected, count);
    }

    void put(Node node, Column column) {
        slots[node.slot()] = column;
    }

    Column get(Node node) {
        Column column = known(node.slot());
        if (column == null) {
            column = node.computation().apply(this);
            put(node, column);
        }
        return column;
    }

    private @Nullable Column known(int slot) {
        if (slots[slot] == null && parent != null) {
            Column inherited = parent.known(slot);
            slots[slot] = inherited == null ? null : inherited.take(parentRows, rows);
        }
        return slots[slot];
    }
}
