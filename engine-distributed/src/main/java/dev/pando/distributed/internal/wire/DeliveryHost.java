package dev.pando.distributed.internal.wire;

import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.Optional;

/** A node as the receiver of what Distributed tables, its own included, write to its tables. */
public interface DeliveryHost {
    /**
     * Inserts rows into a local table. Columns are matched by name and converted, since the table may have been altered
     * while the rows waited.
     */
    void insert(
            TableName table,
            List<Field> fields,
            Block rows,
            int blockIndex,
            Insert.Delivery delivery,
            Settings settings);

    /** Returns what identifies the log that a local table shares with its replicas, if it has one. */
    Optional<Hash128> sharedLog(TableName table);
}
