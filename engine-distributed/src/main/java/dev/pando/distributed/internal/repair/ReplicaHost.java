package dev.pando.distributed.internal.repair;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.TableSnapshot;
import dev.pando.core.table.TableName;
import java.util.Map;

/** A node as one of the replicas that are compared, and as the owner of outboxes that may still have rows for them. */
public interface ReplicaHost {
    /** Returns the node's {@code replica} macro, or an empty string. */
    String replicaName();

    /** Returns the highest sequence that a table has from each queue, or none if it shares them with its replicas. */
    Map<Hash128, Long> marks(TableName table);

    /** Returns whether an outbox of this node still has a delivery up to one of these marks for a replica. */
    boolean owes(Address replica, Map<Hash128, Long> marks);

    TableSnapshot snapshot(TableName table, boolean forRepair, Settings settings);

    ExpressionCompiler compiler(TableName table);
}
