package dev.pando.core.table;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.type.Field;
import java.util.List;

/**
 * A table of any engine: MergeTree, ReplicatedMergeTree or Distributed. Any thread may use it, and it fails with
 * TABLE_IS_DROPPED once the table is dropped or its node is closed. It belongs to the node and to no session, so it works
 * under the default settings, whatever SET has changed, {@code readonly} included.
 */
public interface Table {
    TableName name();

    /** Returns the engine's name, such as {@code ReplicatedMergeTree}. */
    String engine();

    /** Returns the columns that {@code SELECT *} gives and that {@link #write} takes. */
    List<Field> columns();

    /**
     * Inserts rows that have the types of {@link #columns}, as INSERT does. When it returns they are on disk: in a part
     * of this table or, for a Distributed table, in its shards or its outbox.
     */
    WriteResult write(Block rows);

    /**
     * Reads columns of the rows that the table holds now, in no promised order. Later writes and merges do not disturb
     * the stream, which the caller closes.
     */
    BlockStream scan(List<String> columns);

    /** Returns the parts that this node serves, by partition and block number. A Distributed table has none. */
    List<Part> parts();
}
