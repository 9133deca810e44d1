package dev.pando.internal.node;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import dev.pando.core.table.WriteResult;
import dev.pando.core.type.DataType;
import dev.pando.distributed.internal.wire.ShardHost;
import dev.pando.internal.insert.InsertPipeline;
import dev.pando.internal.insert.InsertTally;
import dev.pando.internal.process.QueryKind;
import dev.pando.internal.process.RunningQuery;
import dev.pando.internal.rowless.ForwardingView;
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
        try (InsertPipeline pipeline = services.newInsert(
                table,
                List.of(),
                services.processes()
                        .limited(services.newContext(Settings.NONE, table.name().database())))) {
            List<DataType> types = rows.columns().stream().map(Column::type).toList();
            if (!types.equals(pipeline.columns().stream()
                    .map(column -> column.type().plain())
                    .toList())) {
                throw new PandoException(
                        ErrorCode.TYPE_MISMATCH,
                        "The block has %s, but %s has %s".formatted(types, table.name(), pipeline.columns()));
            }
            pipeline.add(LoadedBlock.complete(rows));
            InsertTally tally = new InsertTally();
            pipeline.commit(tally);
            return tally.result();
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A table that was dropped must not be taken for a new one of its name.
    public BlockStream scan(Storage table, List<String> columns) {
        TableName name = table.name();
        if (!services.catalog().exists(name) || services.catalog().table(name) != table) {
            throw new PandoException(ErrorCode.TABLE_IS_DROPPED, "Table %s is dropped or closed".formatted(name));
        }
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
}
