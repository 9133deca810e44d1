package dev.pando.mergetree.internal.table;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.Part;
import dev.pando.core.type.Field;
import dev.pando.layout.ColumnStorage;
import dev.pando.mergetree.internal.activity.Activity;
import dev.pando.mergetree.internal.lifecycle.PartLifecycle;
import dev.pando.mergetree.internal.lifecycle.PartSelection;
import dev.pando.mergetree.internal.log.TableLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.merge.BackgroundRewrites;
import dev.pando.mergetree.internal.merge.Optimizer;
import dev.pando.mergetree.internal.merge.Rewriter;
import dev.pando.mergetree.internal.part.PartReport;
import dev.pando.mergetree.internal.part.PartStatistics;
import dev.pando.mergetree.internal.schema.MergeMode;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.mergetree.internal.store.TableView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A table of sorted, immutable parts whose changes are ordered by a {@link TableLog}. */
public class MergeTreeTable extends Storage {

    private final TableRuntime runtime;
    private final TableLog log;
    private final Inserter inserter;
    private final Optimizer optimizer;
    private final BackgroundRewrites background;
    private final Activity activity;
    private final PartLifecycle lifecycle;

    protected MergeTreeTable(TableRuntime runtime, TableLog log) {
        super(runtime.environment());
        this.runtime = runtime;
        this.log = log;
        this.activity = runtime.activity();
        this.inserter = new Inserter(runtime, log);
        Rewriter rewriter = new Rewriter(runtime, log);
        this.lifecycle = new PartLifecycle(runtime, log, rewriter, activity);
        this.optimizer = new Optimizer(runtime, rewriter);
        this.background = new BackgroundRewrites(runtime, log, rewriter);
    }

    /** Starts background merges and mutations. */
    protected final void start() {
        runtime.store().addListener(background::trigger);
        background.trigger();
    }

    @Override
    public final TableDefinition definition() {
        return runtime.store().view().state().definition();
    }

    public final SchemaHistory schemas() {
        return runtime.store().view().state().schemas();
    }

    @Override
    public final boolean supportsFinal() {
        return MergeMode.combinesRows(definition());
    }

    @Override
    public final List<Field> virtualColumns() {
        return runtime.operations().virtualColumns(definition());
    }

    @Override
    public final List<Part> parts() {
        runtime.store().checkOpen();
        return List.copyOf(runtime.store().view().served().all());
    }

    /** Returns each served part with its directory and its sizes. */
    public final List<PartDetails> partDetails() {
        try (PartStore.Snapshot snapshot = runtime.store().snapshot()) {
            SchemaHistory schemas = snapshot.view().state().schemas();
            return snapshot.view().served().all().stream()
                    .map(part -> new PartDetails(
                            part,
                            runtime.store().directory(part.id()),
                            statistics(part),
                            isOfCurrentSchema(part, schemas)))
                    .toList();
        }
    }

    /** Returns how each column of each served part is stored. It may read all of them. */
    public final List<PartColumn> partColumns() {
        try (PartStore.Snapshot snapshot = runtime.store().snapshot()) {
            List<PartColumn> columns = new ArrayList<>();
            for (CommittedPart part : snapshot.view().served().all()) {
                PartReport report = runtime.operations().report(part.files());
                for (ColumnDefinition column :
                        snapshot.view().state().definition().storedColumns()) {
                    report.columns().stream()
                            .filter(stored -> stored.id() == column.id())
                            .forEach(stored -> columns.add(new PartColumn(
                                    part, column.field(), report.storage().apply(stored))));
                }
            }
            return columns;
        }
    }

    /** Returns how much has been read from the files of parts since the table opened. */
    public final long bytesRead() {
        return runtime.operations().bytesRead();
    }

    /** A column of a part. It has no storage if the layout does not keep it apart from the others. */
    public record PartColumn(CommittedPart part, Field column, Optional<ColumnStorage> storage) {}

    private static boolean isOfCurrentSchema(CommittedPart part, SchemaHistory schemas) {
        TableDefinition written = schemas.get(part.files().schemaVersion()).definition();
        TableDefinition current = schemas.current();
        return written.keys().equals(current.keys())
                && written.storedFields().equals(current.storedFields())
                && written.storedColumns().stream()
                        .map(ColumnDefinition::id)
                        .toList()
                        .equals(current.storedColumns().stream()
                                .map(ColumnDefinition::id)
                                .toList());
    }

    /** A served part, as {@code system.parts} shows it. It has no statistics if its files cannot be read. */
    public record PartDetails(
            CommittedPart part, Path directory, Optional<PartStatistics> statistics, boolean isOfCurrentSchema) {}

    /** Listing parts is how a user finds a damaged one, so damage must not fail it. */
    private Optional<PartStatistics> statistics(CommittedPart part) {
        try {
            return Optional.of(runtime.operations().statistics(part.files()));
        } catch (PandoException e) {
            return Optional.empty();
        }
    }

    @Override
    public final Scan scan(ScanRequest request) {
        log.beforeRead(request.context());
        PartStore.Snapshot snapshot = runtime.store().snapshot();
        try {
            TableView view = snapshot.view();
            if (view.damage().isPresent()) {
                throw new PandoException(
                        ErrorCode.NO_SUCH_DATA_PART, view.damage().get());
            }
            return runtime.operations()
                    .scan(view.served().all(), view.state().schemas(), request)
                    .onClose(snapshot::close, this::explainReadFailure);
        } catch (PandoException e) {
            snapshot.close();
            throw explainReadFailure(e);
        } catch (RuntimeException | Error e) {
            snapshot.close();
            throw e;
        }
    }

    /** A table that is opened again does not know the snapshots of its last opening, and deletes the parts that are replaced. */
    private PandoException explainReadFailure(PandoException failure) {
        return failure.code() == ErrorCode.FILE_DOESNT_EXIST && runtime.store().isClosed()
                ? new PandoException(
                        ErrorCode.TABLE_IS_DROPPED,
                        "Table %s was restarted while the query ran; run it again".formatted(name()),
                        failure)
                : failure;
    }

    @Override
    public final Insert.Staged stage(Insert insert) {
        return inserter.stage(insert);
    }

    @Override
    public final void alter(UnaryOperator<TableDefinition> change, QueryContext context) {
        new Alterer(runtime, log).alter(change, context);
        awaitReplicasIfAsked(WriteSettings.ALTER_SYNC, context);
    }

    /**
     * Starts a mutation, and waits for it if {@code mutations_sync} says so.
     *
     * @param text the commands as the user wrote them
     */
    public final void mutate(
            List<Mutation.Command> commands, Optional<String> partitionId, String text, QueryContext context) {
        Transition started = new Alterer(runtime, log).commit(current -> {
            Mutation mutation = new Mutation(commands, current.version(), context.now(), partitionId, text);
            runtime.operations().checkMutation(current, mutation);
            return new Change.StartMutation(mutation);
        });
        if (context.get(WriteSettings.MUTATIONS_SYNC) > 0) {
            new MutationWaiter(runtime, background).awaitLatest(started.state(), context);
            awaitReplicasIfAsked(WriteSettings.MUTATIONS_SYNC, context);
        }
    }

    /** Fails if {@link #mutate} would refuse these commands under a definition that is about to be the table's. */
    public final void checkMutation(TableDefinition next, List<Mutation.Command> commands, QueryContext context) {
        runtime.operations()
                .checkMutation(next, new Mutation(commands, next.version(), context.now(), Optional.empty(), ""));
    }

    public final List<MutationStatus> mutations() {
        TableView view = runtime.store().view();
        return view.state().mutations().all().stream()
                .map(tracked -> MutationStatus.of(tracked, view, background))
                .toList();
    }

    public final void killMutation(long id) {
        runtime.commit(log, new Change.KillMutation(id));
    }

    /**
     * Runs OPTIMIZE: merges one partition if it is named, or else every partition if {@code isFinal}, or else the most
     * crowded one. With {@code isFinal} or any option, a part that is alone is rewritten too.
     */
    public final void optimize(
            Optional<String> partitionId, boolean isFinal, MergeOptions options, QueryContext context) {
        runtime.operations().checkMerge(definition(), options);
        log.refreshState();
        boolean evenAlone = isFinal || !options.equals(MergeOptions.NONE);
        if (partitionId.isPresent()) {
            optimizer.mergePartition(partitionId.get(), evenAlone, options, context);
        } else if (evenAlone) {
            runtime.store()
                    .view()
                    .state()
                    .parts()
                    .partitionIds()
                    .forEach(id -> optimizer.mergePartition(id, true, options, context));
        } else {
            optimizer.mergeMostCrowded(context);
        }
        awaitReplicasIfAsked(WriteSettings.ALTER_SYNC, context);
    }

    /** Returns whether an insert under these settings is remembered, so that a repeat of it is dropped. */
    public final boolean remembersInserts(QueryContext context) {
        return InsertIdentity.isKept(context, runtime.store().view().state());
    }

    public final Activity activity() {
        return activity;
    }

    public final PartLifecycle lifecycle() {
        return lifecycle;
    }

    /** Waits for the other replicas to follow a command of the {@link #lifecycle}, if {@code alter_sync} says so. */
    public final void awaitPartChanges(QueryContext context) {
        awaitReplicasIfAsked(WriteSettings.ALTER_SYNC, context);
    }

    /** Removes the rows of one partition, or of all. */
    public final void dropParts(Optional<String> partitionId, QueryContext context) {
        lifecycle.drop(PartSelection.ofPartition(partitionId));
        awaitReplicasIfAsked(WriteSettings.ALTER_SYNC, context);
    }

    /** Returns the id of the partition that has these values of the partition key. */
    public final String partitionId(List<Expression.Constant> values) {
        return runtime.operations().partitionId(definition(), values);
    }

    /** Stops or starts applying TTLs in merges on this node, until it restarts. */
    public final void setExpiryStopped(boolean stopped) {
        runtime.setExpiryStopped(stopped);
        background.trigger();
    }

    /** Stops or starts merges and mutations on this node, until it restarts. */
    public final void setMergesStopped(boolean stopped) {
        runtime.setMergesStopped(stopped);
        log.onMergesSwitched();
        background.trigger();
    }

    @Override
    public final void drop(QueryContext context) {
        log.leave(runtime.deadline(context));
        close();
    }

    @Override
    public final void whenUnused(Runnable action) {
        runtime.store().whenUnused(action);
    }

    @Override
    public final void close() {
        runtime.store().close();
        log.close();
        lifecycle.close();
        background.close();
    }

    private void awaitReplicasIfAsked(Setting<Long> level, QueryContext context) {
        if (context.get(level) >= WriteSettings.ALL_REPLICAS) {
            log.awaitReplicas(context.get(level) == WriteSettings.ACTIVE_REPLICAS, context);
        }
    }
}
