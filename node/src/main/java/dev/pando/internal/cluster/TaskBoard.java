package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import dev.pando.replicated.internal.log.Checkpoint;
import dev.pando.replicated.internal.log.LogEntry;
import dev.pando.replicated.internal.log.LogMachine;
import dev.pando.replicated.internal.log.LogPosition;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What this node knows of one incarnation of the log of tasks: the queue, and its own results that the log does not
 * have yet. Any thread may use it.
 */
final class TaskBoard implements LogMachine<Boolean> {
    private static final int ENTRIES_BETWEEN_CHECKPOINTS = 200;

    /** Few enough that they fit an entry, with the longest reasons. */
    private static final int MOST_RESULTS_IN_ITEM = 20;

    private final Monitor monitor;
    private final Optional<Address> self;
    private final Runnable onChange;
    private final Map<Hash128, HostResult> unrecorded;
    private TaskQueue queue;
    private volatile LogPosition position;

    TaskBoard(Checkpoint start, Map<Hash128, HostResult> unrecorded, Seams seams, Runnable onChange) {
        this.position = start.position();
        this.queue = TaskQueue.decode(start.state());
        this.unrecorded = new LinkedHashMap<>(unrecorded);
        this.monitor = seams.scheduler().newMonitor();
        this.self = seams.transport().localAddress();
        this.onChange = onChange;
    }

    List<QueuedTask> tasks() {
        return monitor.call(() -> queue.all());
    }

    Optional<QueuedTask> find(Hash128 id) {
        return monitor.call(() -> queue.find(id));
    }

    long gapOf(Address host) {
        return monitor.call(() -> queue.gapOf(host));
    }

    /** Returns the oldest task that this node has yet to run. */
    Optional<QueuedTask> next() {
        return monitor.call(() -> self.flatMap(host -> queue.waitingFor(host)
                .filter(task -> !unrecorded.containsKey(task.task().id()))
                .findFirst()));
    }

    Map<Hash128, HostResult> unrecorded() {
        return monitor.call(() -> new LinkedHashMap<>(unrecorded));
    }

    void addOwnResult(Hash128 id, HostResult result) {
        monitor.update(() -> unrecorded.put(id, result));
    }

    /** Forgets the results that the log has, or has no use for. The board must have reached the log's tip. */
    void forgetRecorded() {
        monitor.run(() -> unrecorded
                .keySet()
                .removeIf(id -> queue.find(id)
                        .filter(task -> self.filter(task::waitsFor).isPresent())
                        .isEmpty()));
    }

    /** Waits for a host's result, which for this node need not be in the log. */
    Optional<HostResult> awaitResult(Hash128 id, Address host, Deadline deadline) {
        Supplier<Optional<HostResult>> look = () -> queue.find(id)
                .flatMap(task -> task.resultOf(host))
                .or(() -> self.filter(host::isSameAs).map(own -> unrecorded.get(id)));
        return monitor.call(() -> {
            monitor.awaitUntil(() -> look.get().isPresent(), deadline);
            return look.get();
        });
    }

    /** Waits until the log has the results of some hosts. */
    void awaitRecorded(Hash128 id, List<Address> hosts, Deadline deadline) {
        monitor.awaitUntil(
                () -> queue.find(id)
                        .filter(task -> hosts.stream().anyMatch(task::waitsFor))
                        .isEmpty(),
                deadline);
    }

    @Override
    public LogPosition position() {
        return position;
    }

    @Override
    public List<List<Boolean>> accept(List<LogEntry> entries) {
        // Everything is decoded first, so that an item which this version cannot read leaves the board as it was.
        List<Consumer<TaskQueue>> steps = entries.stream()
                .flatMap(entry -> entry.items().stream())
                .map(TaskItems::decode)
                .toList();
        monitor.update(() -> steps.forEach(step -> step.accept(queue)));
        position = entries.get(entries.size() - 1).position();
        onChange.run();
        return entries.stream()
                .map(entry -> Collections.nCopies(entry.items().size(), true))
                .toList();
    }

    @Override
    public void jumpTo(Checkpoint checkpoint) {
        TaskQueue next = TaskQueue.decode(checkpoint.state());
        monitor.update(() -> queue = next);
        position = checkpoint.position();
        onChange.run();
    }

    @Override
    public Optional<Supplier<byte[]>> checkpointIfDue() {
        if (position.index() % ENTRIES_BETWEEN_CHECKPOINTS != 0) {
            return Optional.empty();
        }
        byte[] state = monitor.call(() -> queue.encode());
        return Optional.of(() -> state);
    }

    @Override
    public Optional<byte[]> rider() {
        return self.flatMap(host -> monitor.call(() -> {
            Map<Hash128, HostResult> some = new LinkedHashMap<>();
            unrecorded.entrySet().stream()
                    .filter(own -> queue.find(own.getKey())
                            .filter(task -> task.waitsFor(host))
                            .isPresent())
                    .limit(MOST_RESULTS_IN_ITEM)
                    .forEach(own -> some.put(own.getKey(), own.getValue()));
            return some.isEmpty() ? Optional.empty() : Optional.of(TaskItems.results(host, some));
        }));
    }

    @Override
    public void onLostHistory() {
        onChange.run();
    }

    @Override
    public void onRecovered() {
        onChange.run();
    }
}
