package dev.pando.internal.node;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.internal.storage.TableSnapshot;
import dev.pando.core.table.TableName;
import dev.pando.distributed.internal.repair.ReplicaHost;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.internal.rowless.ForwardingView;
import dev.pando.internal.statement.Services;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.Map;
import java.util.TreeMap;

/** Shows this node's tables and outboxes to whoever checks or repairs replicas. */
record ComparedTables(Services services) implements ReplicaHost {
    @Override
    public String replicaName() {
        return services.configuration().macros().getOrDefault("replica", "");
    }

    @Override
    public Map<Hash128, Long> marks(TableName name) {
        MergeTreeTable table = table(name);
        return table instanceof ReplicatedTable
                ? new TreeMap<>()
                : table.lifecycle().deliveryMarks();
    }

    @Override
    public boolean owes(Address replica, Map<Hash128, Long> marks) {
        return services.catalog().tables().stream()
                .anyMatch(table -> table instanceof DistributedTable distributed
                        && distributed.outbox().owes(replica, marks));
    }

    @Override
    public TableSnapshot snapshot(TableName name, boolean forRepair, Settings settings) {
        return table(name).lifecycle().snapshot(forRepair, services.newContext(settings, name.database()));
    }

    @Override
    public ExpressionCompiler compiler(TableName name) {
        return table(name).environment().compiler();
    }

    private MergeTreeTable table(TableName name) {
        Storage table = ForwardingView.resolve(services.catalog().table(name), services.catalog()::table);
        if (table instanceof MergeTreeTable mergeTree) {
            return mergeTree;
        }
        throw new PandoException(
                ErrorCode.BAD_ARGUMENTS,
                "%s has no parts to compare, since its engine is %s".formatted(name, table.engine()));
    }
}
