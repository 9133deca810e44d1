package dev.pando.internal.catalog;

import dev.pando.core.internal.storage.Storage;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.distributed.internal.table.DistributedTarget;
import dev.pando.internal.rowless.RowlessTable;
import dev.pando.replicated.internal.table.ReplicatedTable;

/** The engine arguments that say where a table's rows are, as opposed to what they are. */
public sealed interface Placement {
    TableKind kind();

    /** Returns the placement of a table that is open. */
    static Placement of(Storage table) {
        if (table instanceof ReplicatedTable replica) {
            return new Replica(replica.zooKeeperPath(), replica.replicaName());
        }
        if (table instanceof RowlessTable) {
            return new Nowhere();
        }
        return table instanceof DistributedTable distributed ? new Shards(distributed.target()) : new Local();
    }

    /** There are no rows: a view or a Null table. */
    record Nowhere() implements Placement {
        @Override
        public TableKind kind() {
            return TableKind.ROWLESS;
        }
    }

    /** On this node alone. */
    record Local() implements Placement {
        @Override
        public TableKind kind() {
            return TableKind.MERGE_TREE;
        }
    }

    /** On every replica that has the same path in ZooKeeper. */
    record Replica(String path, String name) implements Placement {
        @Override
        public TableKind kind() {
            return TableKind.REPLICATED;
        }
    }

    /** In a table on each shard of a cluster. */
    record Shards(DistributedTarget target) implements Placement {
        @Override
        public TableKind kind() {
            return TableKind.DISTRIBUTED;
        }
    }
}
