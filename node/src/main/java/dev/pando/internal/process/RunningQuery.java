package dev.pando.internal.process;

import static java.util.Objects.requireNonNull;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.execution.ReadProgress;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.type.Field;
import dev.pando.internal.insert.InsertTally;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One statement, from its start until its result is read or closed. Any thread may look at it or cancel it. */
public final class RunningQuery {
    private static final int MOST_LOGGED_CHARACTERS = 4096;

    private final String id;
    private final long number;
    private final String text;
    private final QueryKind kind;
    private final QueryContext context;
    private final Clock clock;
    private final long startNanos;
    private final Consumer<FinishedQuery> onFinished;
    private final InsertTally inserted = new InsertTally();
    private final AtomicLong resultRows = new AtomicLong();
    private final AtomicReference<@Nullable Usage> finalUsage = new AtomicReference<>();

    RunningQuery(
            String id,
            long number,
            String text,
            QueryKind kind,
            QueryContext context,
            Clock clock,
            Consumer<FinishedQuery> onFinished) {
        this.id = id;
        this.number = number;
        this.text = text;
        this.kind = kind;
        this.context = context;
        this.clock = clock;
        this.startNanos = clock.nanoTime();
        this.onFinished = onFinished;
    }

    public String id() {
        return id;
    }

    public String text() {
        return text;
    }

    public QueryKind kind() {
        return kind;
    }

    /** Returns what the statement must run under for its limits and cancellation to work. */
    public QueryContext context() {
        return context;
    }

    public InsertTally inserted() {
        return inserted;
    }

    public Usage usage() {
        Usage last = finalUsage.get();
        ReadProgress read = context.control().progress();
        return last != null
                ? last
                : new Usage(
                        Duration.ofNanos(clock.nanoTime() - startNanos),
                        read.rows(),
                        read.bytes(),
                        read.expectedRows(),
                        inserted.rowsWithViews(),
                        inserted.bytesWithViews(),
                        resultRows.get(),
                        context.control().memory().peak());
    }

    /** Returns the JSON of {@code X-ClickHouse-Summary}. */
    public String summary() {
        Usage usage = usage();
        return "{\"read_rows\":\"" + usage.readRows() + "\",\"read_bytes\":\"" + usage.readBytes()
                + "\",\"written_rows\":\"" + usage.writtenRows() + "\",\"written_bytes\":\"" + usage.writtenBytes()
                + "\",\"total_rows_to_read\":\"" + usage.expectedRows() + "\",\"result_rows\":\"" + usage.resultRows()
                + "\",\"deduplicated_rows\":\"" + inserted.deduplicatedRowsWithViews()
                + "\",\"elapsed_ns\":\"" + usage.elapsed().toNanos() + "\",\"memory_usage\":\"" + usage.peakMemory()
                + "\"}";
    }

    public void cancel() {
        context.control().cancel();
    }

    public boolean isFinished() {
        return finalUsage.get() != null;
    }

    /** Does a step of the statement. A failure ends it, and running out of heap or stack becomes an ordinary error. */
    public <T extends @Nullable Object> T step(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            PandoException failure = Failures.asError(e);
            finish(failure.code().number(), requireNonNull(failure.getMessage()));
            throw e instanceof RuntimeException unchecked ? unchecked : failure;
        }
    }

    /** Returns the statement's rows, with which it ends. */
    public BlockStream endingWith(BlockStream rows) {
        return new BlockStream() {
            @Override
            public List<Field> fields() {
                return rows.fields();
            }

            @Override
            public @Nullable Block next() {
                Block block = step(rows::next);
                if (block == null) {
                    finish();
                } else {
                    resultRows.addAndGet(block.rowCount());
                }
                return block;
            }

            @Override
            public Optional<Block> totals() {
                return rows.totals();
            }

            @Override
            public void close() {
                try {
                    rows.close();
                } finally {
                    finish();
                }
            }
        };
    }

    /** Ends the statement well, unless it has ended. */
    public void finish() {
        finish(0, "");
    }

    long number() {
        return number;
    }

    private void finish(int errorCode, String error) {
        Usage usage = usage();
        if (finalUsage.compareAndSet(null, usage)) {
            onFinished.accept(new FinishedQuery(
                    id, shortened(text), kind, context.database(), context.now(), usage, errorCode, shortened(error)));
        }
    }

    private static String shortened(String whole) {
        return whole.substring(0, Math.min(whole.length(), MOST_LOGGED_CHARACTERS));
    }
}
