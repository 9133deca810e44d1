package dev.pando.mergetree.internal.expiry;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.stream.IntStream;

/** One TTL of a table, compiled. */
sealed interface Rule permits Deletion, Reset, RollUp {
    DueTime due();

    /** Returns the columns that {@link #changes} needs, beside those of the time. */
    List<Field> inputs();

    /** Applies the rule to sorted rows that have every stored column. */
    BlockStream apply(BlockStream rows, double now);

    /** Returns whether applying the rule would change a block, of which the given rows have expired. */
    boolean changes(List<Field> fields, Block rows, int[] expired);

    static int[] expired(double[] due, int rows, double now) {
        return IntStream.range(0, rows).filter(row -> due[row] <= now).toArray();
    }
}
