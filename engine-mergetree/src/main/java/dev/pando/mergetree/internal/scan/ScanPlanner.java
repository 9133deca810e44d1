package dev.pando.mergetree.internal.scan;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.index.Filter;
import dev.pando.mergetree.internal.index.GranuleRange;
import dev.pando.mergetree.internal.index.Pruner;
import dev.pando.mergetree.internal.index.SkipPruner;
import dev.pando.mergetree.internal.part.OpenPart;
import dev.pando.mergetree.internal.part.PartCache;
import dev.pando.mergetree.internal.schema.SchemaCache;
import dev.pando.mergetree.internal.schema.SchemaReplay;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.SchemaHistory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns one request into a scan of the granules that pruning leaves. */
public final class ScanPlanner {
    /** Few enough that threads finish together, and enough that reading ahead pays. */
    private static final int ROWS_PER_TASK = 128 * 1024;

    private static final int PARTS_PER_THREAD = 32;

    private final PartCache cache;
    private final SchemaCache schemas;
    private final SchemaHistory history;
    private final TableSchema schema;
    private final ScanRequest request;
    private final ScanOptions options;

    public ScanPlanner(
            PartCache cache, SchemaCache schemas, SchemaHistory history, ScanRequest request, ScanOptions options) {
        this.cache = cache;
        this.schemas = schemas;
        this.history = history;
        this.schema = schemas.get(history.current());
        this.request = request;
        this.options = options;
    }

    public Scan plan(List<CommittedPart> parts) {
        Map<String, ExpressionCompiler.Evaluator> casts = castsToRequestedTypes();
        List<Filter> filters = new ArrayList<>();
        request.filter().map(this::asFilter).ifPresent(filters::add);
        Pruner unsampled = pruner(filters);
        requireIndexes(unsampled);
        SkipPruner byIndexes = options.skipIndexes().pruner(filters, schema);
        Sampling sampling = request.sample()
                .map(sample -> Sampling.of(sample, schema, () -> rowsOf(tasks(parts, unsampled, SkipPruner.NONE, 1))))
                .orElse(Sampling.NONE);
        sampling.filter().ifPresent(filter -> filters.add(0, filter));
        report(parts).ifPresent(report -> {
            report.partition(tasks(
                    parts,
                    new Pruner(
                            filters,
                            schema,
                            VirtualColumns.ofParts(schema.definition()),
                            options.usesPartition(),
                            false),
                    SkipPruner.NONE,
                    1));
            report.primaryKeyAndSkipIndexes(filters, byIndexes, skip -> tasks(parts, pruner(filters), skip, 1));
        });
        if (filters.isEmpty() && request.columns().isEmpty()) {
            return new CountScan(parts.stream().mapToLong(CommittedPart::rows).sum());
        }

        List<PartScan.Task> tasks =
                tasks(parts, sampling.filter().isPresent() ? pruner(filters) : unsampled, byIndexes, sampling.factor());
        requireFewEnough(rowsOf(tasks));
        return new PartScan(request, tasks, new StepwiseFilter(filters), casts);
    }

    /**
     * Returns a scan of each part for FINAL, in the parts' order. The request's filter comes after rows are combined, so
     * it is not applied here, and prunes only where that leaves each key it may select with all of its rows.
     *
     * @param isByPartition whether rows are combined only within a partition, so that whole partitions can be left out
     */
    public Map<CommittedPart, Scan> planWholeKeys(List<CommittedPart> parts, boolean isByPartition) {
        List<Filter> before = new ArrayList<>();
        request.combined()
                .flatMap(ScanRequest.Final::prewhere)
                .map(this::asFilter)
                .ifPresent(before::add);
        Sampling sampling = request.sample()
                .map(sample -> Sampling.of(
                        sample,
                        schema,
                        () -> parts.stream().mapToLong(CommittedPart::rows).sum()))
                .orElse(Sampling.NONE);
        sampling.filter().ifPresent(before::add);
        List<Filter> all = Stream.concat(before.stream(), request.filter().map(this::asFilter).stream())
                .toList();
        requireIndexes(pruner(all));
        Pruner byPartition = new Pruner(all, schema, List.of(), isByPartition && options.usesPartition(), false);
        Set<String> partitions = tasks(parts, byPartition, SkipPruner.NONE, 1).stream()
                .map(task -> task.view().committed().partitionId())
                .collect(Collectors.toSet());
        List<CommittedPart> kept = parts.stream()
                .filter(part -> partitions.contains(part.partitionId()))
                .toList();
        Pruner byKey = new Pruner(all, schema, List.of(), false, options.usesPrimaryKey());
        SkipPruner byIndexes = options.skipIndexes().pruner(before, schema);
        report(parts).ifPresent(report -> {
            report.partition(whole(kept));
            report.primaryKeyAndSkipIndexes(before, byIndexes, skip -> tasks(kept, byKey, skip, 1));
        });
        List<PartScan.Task> tasks = tasks(kept, byKey, byIndexes, sampling.factor());
        requireFewEnough(rowsOf(tasks));
        Map<String, ExpressionCompiler.Evaluator> casts = castsToRequestedTypes();
        StepwiseFilter filter = new StepwiseFilter(before);
        return tasks.stream()
                .collect(Collectors.groupingBy(
                        task -> task.view().committed(),
                        LinkedHashMap::new,
                        Collectors.collectingAndThen(
                                Collectors.toList(), own -> new PartScan(request, own, filter, casts))));
    }

    private Optional<PruningReport> report(List<CommittedPart> parts) {
        Optional<PruningReport> report = request.explaining().map(steps -> new PruningReport(schema, steps));
        report.ifPresent(started -> started.whole(whole(parts)));
        return report;
    }

    private List<PartScan.Task> whole(List<CommittedPart> parts) {
        return tasks(parts, pruner(List.of()), SkipPruner.NONE, 1);
    }

    private Filter asFilter(Expression condition) {
        return new Filter(condition, request.compiler(), request.context().zone());
    }

    private void requireFewEnough(long rows) {
        if (options.mostRows() > 0 && rows > options.mostRows()) {
            throw new PandoException(
                    ErrorCode.TOO_MANY_ROWS,
                    "The query would read %d rows, but max_rows_to_read is %d".formatted(rows, options.mostRows()));
        }
    }

    /** An ALTER may have come between the analysis of the query and its snapshot of the table. */
    private Map<String, ExpressionCompiler.Evaluator> castsToRequestedTypes() {
        Map<String, ExpressionCompiler.Evaluator> casts = new HashMap<>();
        for (Field wanted : request.neededColumns()) {
            Field current = schema.definition()
                    .column(wanted.name())
                    .filter(ColumnDefinition::isStored)
                    .map(ColumnDefinition::field)
                    .or(() -> VirtualColumns.all(schema).stream()
                            .filter(wanted::equals)
                            .findFirst())
                    .orElseThrow(() -> new PandoException(
                            ErrorCode.NO_SUCH_COLUMN_IN_TABLE,
                            "The table stores no column %s. If an ALTER has just removed it, run the query again"
                                    .formatted(Quoting.identifier(wanted.name()))));
            if (!current.type().plain().equals(wanted.type().plain())) {
                ExpressionCompiler compiler = schema.compiler();
                casts.put(
                        wanted.name(),
                        compiler.evaluator(
                                List.of(compiler.cast(Expression.Input.of(current), wanted.type())), List.of(current)));
            }
        }
        return casts;
    }

    private Pruner pruner(List<Filter> filters) {
        return new Pruner(
                filters,
                schema,
                VirtualColumns.ofParts(schema.definition()),
                options.usesPartition(),
                options.usesPrimaryKey());
    }

    private void requireIndexes(Pruner pruner) {
        TableKeys keys = schema.definition().keys();
        if (options.requiresPrimaryKey() && !pruner.usesPrimaryKey()) {
            throw new PandoException(
                    ErrorCode.INDEX_NOT_USED,
                    "The primary key %s is not used, but force_primary_key is set".formatted(keys.primary()));
        }
        if (options.requiresPartition() && !keys.partition().isEmpty() && !pruner.usesPartition()) {
            throw new PandoException(
                    ErrorCode.INDEX_NOT_USED,
                    "The partition key %s is not used, but force_index_by_date is set".formatted(keys.partition()));
        }
    }

    private List<PartScan.Task> tasks(
            List<CommittedPart> parts, Pruner pruner, SkipPruner byIndexes, double sampleFactor) {
        return request
                .context()
                .workers()
                .limitedTo(parts.size() / PARTS_PER_THREAD)
                .map(
                        IntStream.range(0, parts.size()).boxed().toList(),
                        position -> tasks(parts.get(position), position, pruner, byIndexes, sampleFactor))
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<PartScan.Task> tasks(
            CommittedPart part, int position, Pruner pruner, SkipPruner byIndexes, double sampleFactor) {
        request.context().checkNotCancelled();
        if (pruner.excludes(() -> VirtualColumns.valuesOf(part, schema.definition()))) {
            return List.of();
        }
        SchemaReplay replay = schemas.replay(
                history, part.files().schemaVersion(), schema.definition().version());
        OpenPart open = cache.open(part.files());
        PartView view = new PartView(part, open, replay, sampleFactor, VirtualColumns.ofScan(schema, open, position));
        List<PartScan.Task> tasks = new ArrayList<>();
        for (GranuleRange range : view.select(pruner, byIndexes, schema)) {
            for (int from = range.from(); from < range.to(); ) {
                int to = view.granules().endOfRun(from, range.to(), ROWS_PER_TASK, Long.MAX_VALUE);
                tasks.add(new PartScan.Task(view, from, to));
                from = to;
            }
        }
        return tasks;
    }

    private static long rowsOf(List<PartScan.Task> tasks) {
        return tasks.stream().mapToLong(PartScan.Task::rows).sum();
    }
}
