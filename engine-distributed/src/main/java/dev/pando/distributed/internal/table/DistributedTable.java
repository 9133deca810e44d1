package dev.pando.distributed.internal.table;

import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.DefinitionCodec;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.table.Part;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.core.type.IntegerType;
import dev.pando.distributed.internal.outbox.Outbox;
import dev.pando.distributed.internal.read.ClusterReader;
import dev.pando.distributed.internal.wire.Deliveries;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A table whose rows are in a table on each shard of a cluster. */
public final class DistributedTable extends Storage implements ShardedRelation {
    private static final Envelope DEFINITION = new Envelope("PDST", 1);

    private final DistributedTarget target;
    private final Supplier<Cluster> cluster;
    private final ClusterReader reader;
    private final ShardWriter writer;
    private final Monitor altering;
    private volatile TableDefinition definition;
    private volatile boolean isClosed;

    DistributedTable(
            TableEnvironment environment,
            Function<String, Cluster> clusters,
            ClusterReader reader,
            Deliveries deliveries,
            BackgroundPool pool) {
        super(environment);
        Path path = definitionPath(environment);
        ByteReader in = DEFINITION.open(DurableFiles.read(environment.seams().disk(), path), path);
        this.definition = DefinitionCodec.read(in);
        DistributedTarget stored = DistributedTarget.read(in);
        this.target = stored;
        this.cluster = () -> clusters.apply(stored.cluster());
        this.reader = reader;
        this.altering = environment.seams().scheduler().newMonitor();
        this.writer = new ShardWriter(environment, stored, cluster, deliveries, pool);
    }

    /** Checks a definition and writes it down. */
    static void store(TableEnvironment environment, TableDefinition definition, DistributedTarget target) {
        target.shardingKey()
                .map(key -> new ColumnExpressions(definition, environment.compiler())
                        .compile(key)
                        .type()
                        .plain())
                .ifPresent(type -> {
                    if (!(type instanceof IntegerType)) {
                        throw new PandoException(
                                ErrorCode.TYPE_MISMATCH,
                                "The sharding key has type %s, but must be an integer".formatted(type));
                    }
                });
        if (!definition.keys().equals(TableKeys.NONE)) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A Distributed table has no keys of its own");
        }
        BackPressure.check(definition.settings());
        DurableFiles.replace(environment.seams().disk(), definitionPath(environment), DEFINITION.seal(out -> {
            DefinitionCodec.write(out, definition);
            target.write(out);
        }));
    }

    public DistributedTarget target() {
        return target;
    }

    public Outbox outbox() {
        checkOpen();
        return writer.outbox();
    }

    @Override
    public TableDefinition definition() {
        return definition;
    }

    @Override
    public List<Part> parts() {
        return List.of();
    }

    @Override
    public TableName shardTable() {
        return target.table();
    }

    @Override
    public Insert.Staged stage(Insert insert) {
        checkOpen();
        return writer.stage(insert);
    }

    @Override
    public List<Field> virtualColumns() {
        return ClusterReader.VIRTUAL_COLUMNS;
    }

    @Override
    public Scan scatter(Scatter request) {
        checkOpen();
        return reader.scatter(
                new ClusterReader.Source(
                        cluster.get(), target.table(), definition, target.shardingKey(), outbox()::delayOf),
                request);
    }

    @Override
    public void alter(UnaryOperator<TableDefinition> change, QueryContext context) {
        altering.run(() -> {
            checkOpen();
            TableDefinition next = change.apply(definition).toBuilder()
                    .version(definition.version() + 1)
                    .build();
            if (renamesAColumn(next)) {
                writer.flushBeforeRename();
            }
            store(environment(), next, target);
            definition = next;
        });
    }

    /** Delivers what waits first. If that fails the table stays, since its outbox may hold the only copy. */
    @Override
    public void drop(QueryContext context) {
        checkOpen();
        writer.drain();
        close();
    }

    @Override
    public void close() {
        isClosed = true;
        writer.close();
    }

    private boolean renamesAColumn(TableDefinition next) {
        return definition.columns().stream()
                .anyMatch(old -> next.columns().stream()
                        .anyMatch(column ->
                                column.id() == old.id() && !column.name().equals(old.name())));
    }

    private void checkOpen() {
        if (isClosed) {
            throw new PandoException(ErrorCode.TABLE_IS_DROPPED, "Table %s is dropped or closed".formatted(name()));
        }
    }

    private static Path definitionPath(TableEnvironment environment) {
        return environment.directory().resolve("definition");
    }
}
