package dev.pando.mergetree.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.internal.execution.ReadProgress;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.layout.Granules;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Ranges of granules in a queue, from which each reader takes the next when it has finished its last. */
final class PartScan implements Scan {
    /** Granules shorter than this are joined, because each block has a fixed cost all through the query. */
    private static final int BLOCK_ROWS = 8192;

    private static final int BLOCK_BYTES = 8 << 20;

    /** A thread costs more to start than fewer rows cost to read. */
    private static final int LEAST_ROWS_PER_READER = 32 * 1024;

    private final ScanRequest request;
    private final List<Task> tasks;
    private final StepwiseFilter filter;
    private final ReadProgress progress;
    private final Map<String, ExpressionCompiler.Evaluator> casts;
    private final AtomicInteger nextTask = new AtomicInteger();

    /** The granules of one part from {@code from} up to, and without, {@code to}. */
    record Task(PartView view, int from, int to) {
        long rows() {
            return view.granules().rows(from, to);
        }
    }

    /** Takes {@code casts} for the columns that the request wants under another type than they have. */
    PartScan(
            ScanRequest request,
            List<Task> tasks,
            StepwiseFilter filter,
            Map<String, ExpressionCompiler.Evaluator> casts) {
        this.request = request;
        this.tasks = tasks;
        this.filter = filter;
        this.casts = casts;
        this.progress = request.context().control().progress();
        progress.expect(tasks.stream().mapToLong(Task::rows).sum());
    }

    @Override
    public List<Field> fields() {
        return request.columns();
    }

    @Override
    public int parallelism() {
        long rows = tasks.stream().mapToLong(Task::rows).sum();
        return (int) Math.max(1, Math.min(tasks.size(), rows / LEAST_ROWS_PER_READER));
    }

    @Override
    public BlockStream newReader() {
        return new Reader();
    }

    @Override
    public void close() {}

    private final class Reader implements BlockStream {
        private @Nullable PartReader part;
        private int granule;
        private int end;
        private int[] selected = new int[0];
        private final Map<String, Narrower> narrowers = request.neededColumns().stream()
                .filter(this::mayBorrow)
                .collect(Collectors.toMap(Field::name, field -> new Narrower(), (first, second) -> first));

        @Override
        public List<Field> fields() {
            return request.columns();
        }

        @Override
        public @Nullable Block next() {
            while (granule < end || takeTask()) {
                request.context().checkNotCancelled();
                PartReader reader = requireNonNull(part);
                Granules granules = reader.view().granules();
                int from = granule;
                int to = granules.endOfRun(from, end, BLOCK_ROWS, BLOCK_BYTES);
                granule = to;
                if (!filter.mayPass(reader, from, to)) {
                    continue;
                }
                LazyRows rows = new LazyRows(
                        field -> asRequested(field, reader.read(field.name(), from, to, end, mayBorrow(field))),
                        narrowers,
                        (int) granules.rows(from, to));
                progress.add(rows.count(), 0);
                if (selected.length < rows.count()) {
                    selected = new int[rows.count()];
                }
                request.demand()
                        .thinning()
                        .filter(thinning -> thinning.test().isReady())
                        .ifPresent(thinning ->
                                rows.keep(selected, thinning.test().select(rows.column(thinning.column()), selected)));
                filter.apply(rows, selected);
                if (rows.count() > 0) {
                    return rows.block(request.columns());
                }
            }
            return null;
        }

        @Override
        public void close() {}

        private boolean mayBorrow(Field field) {
            return request.demand().isPassing() || !request.columns().contains(field);
        }

        private boolean takeTask() {
            int index = nextTask.getAndUpdate(taken -> Math.min(taken + 1, tasks.size()));
            if (index == tasks.size()) {
                return false;
            }
            Task task = tasks.get(index);
            if (part == null || !part.view().equals(task.view)) {
                part = task.view.newReader();
            }
            granule = task.from;
            end = task.to;
            return true;
        }

        private Column asRequested(Field field, Column column) {
            progress.add(0, column.byteSize());
            ExpressionCompiler.Evaluator cast = casts.get(field.name());
            return cast == null ? column : cast.evaluate(Block.of(column)).column(0);
        }
    }
}
