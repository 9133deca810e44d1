package dev.pando.internal.process;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.execution.ScratchSpace;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.text.Quoting;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The statements of one node: it starts each under its limits, and keeps the latest that have ended. */
public final class Processes {
    /** The log is in memory, so it is bounded. */
    private static final int MOST_LOGGED = 4096;

    private final Clock clock;
    private final MemoryAccount memory;
    private final ScratchSpace scratch;
    private final long idPrefix;
    private final AtomicLong started = new AtomicLong();
    private final AtomicLong ended = new AtomicLong();
    private final Map<String, RunningQuery> running = new ConcurrentHashMap<>();
    private final AtomicReferenceArray<@Nullable FinishedQuery> log = new AtomicReferenceArray<>(MOST_LOGGED);
    private final Events events = new Events();

    public Processes(Seams seams, Path dataDirectory, long memoryBudget) {
        this.clock = seams.clock();
        this.memory = MemoryAccount.ofNode(memoryBudget);
        this.scratch = new ScratchSpace(seams.disk(), dataDirectory.resolve("scratch"));
        this.idPrefix = seams.scheduler().randomLong();
    }

    /** Returns a context that draws on this node's memory, for work that is no statement of its own. */
    public QueryContext limited(QueryContext context) {
        return context.withControl(context.control().limitedBy(context.settings(), memory, scratch, clock));
    }

    /**
     * Lists a statement as running until it is {@linkplain RunningQuery#finish finished}.
     *
     * @param id empty for one that the node makes up
     */
    public RunningQuery start(String id, String text, QueryKind kind, QueryContext context) {
        long number = started.incrementAndGet();
        RunningQuery query = new RunningQuery(
                id.isEmpty() ? new UUID(idPrefix, number).toString() : id,
                number,
                text,
                kind,
                limited(context),
                clock,
                this::onFinished);
        if (running.putIfAbsent(query.id(), query) != null) {
            throw new PandoException(
                    ErrorCode.QUERY_WITH_SAME_ID_IS_ALREADY_RUNNING,
                    "A query with the id %s is already running".formatted(Quoting.string(id)));
        }
        return query;
    }

    /** Returns the oldest first. */
    public List<RunningQuery> running() {
        return running.values().stream()
                .sorted(Comparator.comparingLong(RunningQuery::number))
                .toList();
    }

    /** Returns the latest statements, in the order in which they ended. */
    public List<FinishedQuery> finished() {
        long end = ended.get();
        return LongStream.range(Math.max(0, end - MOST_LOGGED), end)
                .mapToObj(at -> log.get((int) (at % MOST_LOGGED)))
                .filter(Objects::nonNull)
                .toList();
    }

    public Events events() {
        return events;
    }

    public MemoryAccount memory() {
        return memory;
    }

    /** Stops every statement, as the node closes. */
    public void cancelAll() {
        for (RunningQuery query : running()) {
            if (query.kind() == QueryKind.SHARD) {
                query.context().control().abort();
            } else {
                query.cancel();
            }
        }
    }

    private void onFinished(FinishedQuery query) {
        log.set((int) (ended.getAndIncrement() % MOST_LOGGED), query);
        events.count(query);
        running.remove(query.id());
    }
}
