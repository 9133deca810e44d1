package dev.pando.distributed.internal.wire;

import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.table.TableName;
import java.util.Optional;

/** A node as the receiver of what Distributed tables, its own included, write to its tables. */
public interface DeliveryHost {
    /**
     * Inserts rows into a local table. Columns are matched by name and converted, since the table may have been altered
     * while the rows waited.
     */
    void insert(InsertHeader header, Block rows, Insert.Delivery delivery, Optional<Hash128> identity);

    /** Returns whether such inserts may become one: neither the table nor a view of it would tell them apart. */
    boolean canJoin(InsertHeader header);

    /** Returns what identifies the log that a local table shares with its replicas, if it has one. */
    Optional<Hash128> sharedLog(TableName table);
}
