package dev.pando.mergetree.internal.data;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.combine.CombineSettings;
import dev.pando.mergetree.internal.combine.Combining;
import dev.pando.mergetree.internal.combine.FinalScan;
import dev.pando.mergetree.internal.expiry.Expiry;
import dev.pando.mergetree.internal.expiry.Outlook;
import dev.pando.mergetree.internal.layout.Layouts;
import dev.pando.mergetree.internal.part.Destination;
import dev.pando.mergetree.internal.part.PartCache;
import dev.pando.mergetree.internal.part.PartReport;
import dev.pando.mergetree.internal.part.PartStatistics;
import dev.pando.mergetree.internal.scan.PartView;
import dev.pando.mergetree.internal.scan.ScanPlanner;
import dev.pando.mergetree.internal.scan.VirtualColumns;
import dev.pando.mergetree.internal.schema.AlterCheck;
import dev.pando.mergetree.internal.schema.DefinitionCheck;
import dev.pando.mergetree.internal.schema.PartitionIds;
import dev.pando.mergetree.internal.schema.SchemaCache;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.mergetree.internal.write.InsertWriter;
import dev.pando.mergetree.internal.write.MutationCompiler;
import dev.pando.mergetree.internal.write.PartMerger;
import dev.pando.mergetree.internal.write.PartMutator;
import dev.pando.mergetree.internal.write.RowMerger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Keeps the rows of a table in parts that are sorted by its key. Creating one touches no file. */
public final class SortedParts implements PartOperations {
    /** A thread costs more to start than fewer bytes cost to write. */
    private static final int LEAST_BYTES_PER_THREAD = 256 * 1024;

    private final Disk disk;
    private final PartCache parts;
    private final SchemaCache schemas;

    public SortedParts(TableEnvironment environment) {
        Layouts layouts = new Layouts();
        this.disk = environment.seams().disk();
        this.parts = new PartCache(disk, environment.directory().resolve("parts"), layouts);
        this.schemas = new SchemaCache(environment.compiler(), layouts);
    }

    @Override
    public void checkDefinition(TableDefinition definition) {
        TableSchema schema = schemas.get(definition);
        DefinitionCheck.check(schema);
        requireNonNull(schema.layout());
        var unused = new Expiry(schema, Instant.EPOCH);
    }

    @Override
    public List<Field> checkAlter(TableDefinition before, TableDefinition after) {
        TableSchema current = schemas.get(before);
        AlterCheck.checkColumns(current, after);
        checkDefinition(after);
        AlterCheck.checkKeys(current, schemas.get(after));
        return AlterCheck.riskyColumns(before, after);
    }

    @Override
    public void tryReading(CommittedPart part, List<Field> columns, SchemaHistory history, QueryContext context) {
        BlockStream rows = new PartView(
                        part,
                        parts.open(part.files()),
                        schemas.trialReplay(history, part.files().schemaVersion()),
                        1)
                .readAll(columns, context::checkNotCancelled);
        while (rows.next() != null) {
            // Reading a granule converts it.
        }
    }

    @Override
    public void checkMerge(TableDefinition definition, MergeOptions options) {
        DefinitionCheck.checkMerge(schemas.get(definition), options);
    }

    @Override
    public Outlook outlook(CommittedPart part, SchemaHistory history, Instant now) {
        Expiry expiry = new Expiry(schemas.get(history.current()), now);
        return expiry.outlook(view(part, history, history.current().version()).readAll(expiry.inputs(), () -> {}));
    }

    @Override
    public void checkMutation(TableDefinition definition, Mutation mutation) {
        MutationCompiler.check(schemas.get(definition), mutation);
    }

    @Override
    public Prepared prepare(Insert insert) {
        QueryContext context = insert.context();
        TableSchema schema = schemas.get(insert.definition());
        Block rows = new Combining(schema).forInsert(insert.rows(), context.get(CombineSettings.OPTIMIZE_ON_INSERT));
        QueryContext lenient = new QueryContext(
                Settings.NONE
                        .with(CombineSettings.OPTIMIZE_ON_INSERT, "0")
                        .with(DataSettings.MAX_PARTITIONS_PER_INSERT_BLOCK, "0"),
                context.database(),
                context.zone(),
                context.now(),
                context.scheduler());
        return new Prepared(
                new Insert(insert.definition(), rows, 0, Optional.empty(), lenient),
                rows.rowCount() == 0
                        ? List.of()
                        : new InsertWriter(schema, rows, context.get(DataSettings.MAX_PARTITIONS_PER_INSERT_BLOCK))
                                .partitionIds());
    }

    @Override
    public void onDamage(Consumer<Hash128> listener) {
        parts.onDamage(listener);
    }

    @Override
    public List<WrittenPart> write(Insert insert, Supplier<Target> targets) {
        QueryContext context = insert.context();
        TableSchema schema = schemas.get(insert.definition());
        Block rows = new Combining(schema).forInsert(insert.rows(), context.get(CombineSettings.OPTIMIZE_ON_INSERT));
        if (rows.rowCount() == 0) {
            return List.of();
        }
        InsertWriter writer = new InsertWriter(schema, rows, context.get(DataSettings.MAX_PARTITIONS_PER_INSERT_BLOCK));
        List<Target> places = Stream.generate(targets).limit(writer.partCount()).toList();
        long bytes = rows.byteSize();
        Workers workers = context.workers().limitedTo(bytes / LEAST_BYTES_PER_THREAD);
        List<WrittenPart> written = writer.write(
                workers,
                (part, share) -> new Destination(
                        disk, places.get(part).id(), places.get(part).directory(), share, context::checkNotCancelled));
        syncParents(places);
        return written;
    }

    @Override
    public Optional<WrittenPart> rewrite(
            Recipe recipe, SchemaHistory history, Target target, Workers workers, BooleanSupplier cancelled) {
        TableSchema schema = schemas.get(history.get(recipe.schemaVersion()).definition());
        List<PartView> sources = recipe.sources().stream()
                .map(source -> view(source, history, recipe.schemaVersion()))
                .toList();
        long bytes = sources.stream()
                .map(PartView::granules)
                .mapToLong(granules -> granules.bytes(0, granules.count()))
                .sum();
        Destination destination = new Destination(
                disk, target.id(), target.directory(), workers.limitedTo(bytes / LEAST_BYTES_PER_THREAD), () -> {
                    if (cancelled.getAsBoolean()) {
                        throw new PandoException(
                                ErrorCode.ABORTED, "Rewriting %s was cancelled".formatted(recipe.sources()));
                    }
                });
        Optional<WrittenPart> result = recipe instanceof Recipe.Mutate mutate
                ? mutate(schema, sources.get(0), mutate.mutation(), history, destination)
                : merge(schema, sources, ((Recipe.Merge) recipe).options(), destination);
        if (disk.exists(target.directory())) {
            syncParents(List.of(target));
        }
        return result;
    }

    @Override
    public List<Field> virtualColumns(TableDefinition definition) {
        return VirtualColumns.all(schemas.get(definition));
    }

    @Override
    public Scan scan(List<CommittedPart> snapshot, SchemaHistory history, ScanRequest request) {
        Function<ScanRequest, ScanPlanner> planners = planned ->
                new ScanPlanner(parts, schemas, history, planned, DataSettings.scanOptions(request.context()));
        return request.combined().isPresent()
                ? new FinalScan(schemas.get(history.current()), request, snapshot, planners)
                : planners.apply(request).plan(snapshot);
    }

    @Override
    public String partitionId(TableDefinition definition, List<Expression.Constant> values) {
        return PartitionIds.of(schemas.get(definition), values);
    }

    @Override
    public PartStatistics statistics(WrittenPart part) {
        return PartStatistics.of(parts.open(part));
    }

    @Override
    public PartReport report(WrittenPart part) {
        return PartReport.of(parts.open(part));
    }

    @Override
    public long bytesRead() {
        return parts.bytesRead();
    }

    @Override
    public void verify(WrittenPart part, Path directory) {
        parts.verify(part, directory);
    }

    @Override
    public void forget(Hash128 id) {
        parts.forget(id);
    }

    private PartView view(CommittedPart part, SchemaHistory history, long version) {
        return new PartView(
                part,
                parts.open(part.files()),
                schemas.replay(history, part.files().schemaVersion(), version),
                1);
    }

    private static Optional<WrittenPart> merge(
            TableSchema schema, List<PartView> sources, MergeOptions options, Destination destination) {
        return RowMerger.isNeeded(schema, options)
                ? new RowMerger(schema, sources, destination).merge(options)
                : Optional.of(new PartMerger(schema, sources, destination).merge());
    }

    private static Optional<WrittenPart> mutate(
            TableSchema schema, PartView source, Mutation mutation, SchemaHistory history, Destination destination) {
        if (mutation.commands().get(0) instanceof Mutation.Expire) {
            return new RowMerger(schema, List.of(source), destination).expire(mutation.madeAt());
        }
        TableDefinition written =
                history.get(source.committed().files().schemaVersion()).definition();
        return new PartMutator(schema, source, destination)
                .apply(mutation.forPartWith(name -> written.column(
                                schema.definition().column(name).orElseThrow().id())
                        .isPresent()));
    }

    private void syncParents(List<Target> targets) {
        targets.stream()
                .map(target -> requireNonNull(target.directory().getParent()))
                .distinct()
                .forEach(disk::syncDirectory);
    }
}
