package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.group.KeyTable;
import java.util.Arrays;
import java.util.List;

/** A counter for each key, which starts at 0. */
final class KeyCounts {
    private final KeyTable table;
    private final MemoryAccount.Reservation memory;
    private long[] counts = new long[0];

    KeyCounts(List<DataType> keyTypes, Workspace workspace) {
        this.memory = workspace.reserve();
        this.table = KeyTable.of(keyTypes);
    }

    /** Adds {@code step} to the counter of each row's key in turn, and returns what each row found there. */
    long[] add(Block keys, int step) {
        int[] groups = new int[keys.rowCount()];
        table.assign(keys, groups);
        if (counts.length < table.size()) {
            counts = Arrays.copyOf(counts, Math.max(table.size(), 2 * counts.length));
        }
        memory.resize(table.byteSize() + (long) counts.length * Long.BYTES);
        long[] found = new long[groups.length];
        for (int row = 0; row < groups.length; row++) {
            found[row] = counts[groups[row]];
            counts[groups[row]] += step;
        }
        return found;
    }
}
