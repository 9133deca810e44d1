package dev.pando.internal.node;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import dev.pando.core.table.WriteResult;
import dev.pando.distributed.internal.wire.ShardHost;
import dev.pando.internal.insert.GivenColumns;
import dev.pando.internal.process.QueryKind;
import dev.pando.internal.process.RunningQuery;
import dev.pando.internal.rowless.ForwardingView;
import dev.pando.internal.statement.BlockInsert;
import dev.pando.internal.statement.Services;
import dev.pando.query.internal.format.LoadedBlock;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** How the Java API, and the Distributed tables of this node and others, reach this node's tables. */
record LocalTables(Services services) implements TableEnvironment.Host, ShardHost {
    @Override
    public WriteResult write(Storage table, Block rows) {
        requireCurrent(table);
        BlockInsert insert = new BlockInsert(services, table.name(), List.of(), Settings.NONE);
        GivenColumns.requireFit(rows, insert.columns());
        insert.add(LoadedBlock.complete(rows));
        return insert.commit();
    }

    @Override
    public BlockStream scan(Storage table, List<String> columns) {
        requireCurrent(table);
        TableName name = table.name();
        if (columns.isEmpty()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A scan needs at least one column");
        }
        String list = columns.stream().map(Quoting::backquoted).collect(Collectors.joining(", "));
        return services.select(
                "SELECT " + list + " FROM " + name.toSql(), services.newContext(Settings.NONE, name.database()));
    }

    @Override
    public BlockStream query(byte[] shardQuery, QueryContext context) {
        RunningQuery part =
                services.processes().start("", "A shard's part of a distributed query", QueryKind.SHARD, context);
        return part.endingWith(part.step(() -> services.queries().runOnShard(shardQuery, part.context())));
    }

    @Override
    public Duration delay(TableName table) {
        return services.catalog().exists(table)
                        && ForwardingView.resolve(services.catalog().table(table), services.catalog()::table)
                                instanceof ReplicatedTable replica
                ? replica.delay()
                : Duration.ZERO;
    }

    @Override
    public TableDefinition describe(TableName table, QueryContext context) {
        return services.queries().definitionOf(table, context);
    }

    @Override
    public long insertBlockBytes() {
        return services.configuration().insertBlockBytes();
    }

    @Override
    public MemoryAccount memory() {
        return services.processes().memory();
    }

    @SuppressWarnings("ReferenceEquality") // A table that was dropped must not be taken for a new one of its name.
    private void requireCurrent(Storage table) {
        TableName name = table.name();
        if (!services.catalog().exists(name) || services.catalog().table(name) != table) {
            throw new PandoException(ErrorCode.TABLE_IS_DROPPED, "Table %s is dropped or closed".formatted(name));
        }
    }
}
