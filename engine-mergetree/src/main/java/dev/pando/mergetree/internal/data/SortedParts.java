package dev.pando.mergetree.internal.data;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.layout.Layouts;
import dev.pando.mergetree.internal.part.Destination;
import dev.pando.mergetree.internal.part.PartCache;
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
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.mergetree.internal.write.InsertWriter;
import dev.pando.mergetree.internal.write.MutationCompiler;
import dev.pando.mergetree.internal.write.PartMerger;
import dev.pando.mergetree.internal.write.PartMutator;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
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
        DefinitionCheck.checkEngine(definition);
        DefinitionCheck.checkKeys(schemas.get(definition));
    }

    @Override
    public void checkAlter(TableDefinition before, TableDefinition after) {
        TableSchema current = schemas.get(before);
        AlterCheck.checkColumns(current, after);
        checkDefinition(after);
        AlterCheck.checkKeys(current, schemas.get(after));
    }

    @Override
    public void checkMutation(TableDefinition definition, Mutation mutation) {
        MutationCompiler.check(schemas.get(definition), mutation);
    }

    @Override
    public List<WrittenPart> write(Insert insert, Supplier<Target> targets) {
        QueryContext context = insert.context();
        InsertWriter writer = new InsertWriter(
                schemas.get(insert.definition()),
                insert.rows(),
                context.get(DataSettings.MAX_PARTITIONS_PER_INSERT_BLOCK));
        List<Target> places = Stream.generate(targets).limit(writer.partCount()).toList();
        long bytes = insert.rows().byteSize();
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
                .map(source -> new PartView(
                        source,
                        parts.open(source.files()),
                        schemas.replay(history, source.files().schemaVersion(), recipe.schemaVersion()),
                        1))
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
                ? new PartMutator(schema, sources.get(0), destination).apply(mutate.mutation())
                : Optional.of(new PartMerger(schema, sources, destination).merge());
        if (disk.exists(target.directory())) {
            syncParents(List.of(target));
        }
        return result;
    }

    @Override
    public List<Field> virtualColumns() {
        return VirtualColumns.ALL;
    }

    @Override
    public Scan scan(List<CommittedPart> snapshot, SchemaHistory history, ScanRequest request) {
        return new ScanPlanner(parts, schemas, history, request, DataSettings.scanOptions(request.context()))
                .plan(snapshot);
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
    public void verify(WrittenPart part, Path directory) {
        parts.verify(part, directory);
    }

    @Override
    public void forget(Hash128 id) {
        parts.forget(id);
    }

    private void syncParents(List<Target> targets) {
        targets.stream()
                .map(target -> requireNonNull(target.directory().getParent()))
                .distinct()
                .forEach(disk::syncDirectory);
    }
}
