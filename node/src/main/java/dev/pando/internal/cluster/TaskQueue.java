package dev.pando.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The state that the log of tasks drives, the same on every node. One thread at a time may use it. */
final class TaskQueue {
    /** ClickHouse's default for {@code max_tasks_in_queue}. Every node must trim alike, so it is part of the format. */
    static final int MOST_UNFINISHED = 1000;

    private static final int MOST_FINISHED = 100;
    private static final Envelope FORMAT = new Envelope("PDDL", 1);

    private final Map<Hash128, QueuedTask> unfinished = new LinkedHashMap<>();
    private final Map<Hash128, QueuedTask> finished = new LinkedHashMap<>();

    /** For each host, how many tasks were trimmed before it had run them. */
    private final SortedMap<Address, Long> gaps = new TreeMap<>();

    private long lastNumber;

    void add(ClusterTask task) {
        unfinished.put(task.id(), QueuedTask.of(++lastNumber, task));
        if (unfinished.size() > MOST_UNFINISHED) {
            QueuedTask trimmed = removeOldest(unfinished);
            trimmed.task().hosts().stream().filter(trimmed::waitsFor).forEach(host -> gaps.merge(host, 1L, Long::sum));
        }
    }

    /** Changes a task, unless it is finished or trimmed. */
    void update(Hash128 id, UnaryOperator<QueuedTask> change) {
        QueuedTask next = unfinished.computeIfPresent(id, (key, task) -> change.apply(task));
        if (next != null && next.isFinished()) {
            unfinished.remove(id);
            finished.put(id, next);
            if (finished.size() > MOST_FINISHED) {
                removeOldest(finished);
            }
        }
    }

    /** Ends a host's gap, and gives one result to all the tasks that wait for it. */
    void skipGap(Address host, HostResult result) {
        if (gaps.keySet().removeIf(host::isSameAs)) {
            List.copyOf(unfinished.keySet()).forEach(id -> update(id, task -> task.withResult(host, result)));
        }
    }

    long gapOf(Address host) {
        return gaps.entrySet().stream()
                .filter(gap -> gap.getKey().isSameAs(host))
                .mapToLong(Map.Entry::getValue)
                .max()
                .orElse(0);
    }

    Optional<QueuedTask> find(Hash128 id) {
        return Optional.ofNullable(unfinished.getOrDefault(id, finished.get(id)));
    }

    /** Returns the tasks that name a host and have no result from it, oldest first. */
    Stream<QueuedTask> waitingFor(Address host) {
        return unfinished.values().stream().filter(task -> task.waitsFor(host));
    }

    List<QueuedTask> all() {
        return Stream.concat(finished.values().stream(), unfinished.values().stream())
                .sorted(Comparator.comparingLong(QueuedTask::number))
                .toList();
    }

    byte[] encode() {
        return FORMAT.seal(out -> {
            out.writeVarLong(lastNumber);
            out.writeList(unfinished.values(), task -> task.write(out));
            out.writeList(finished.values(), task -> task.write(out));
            out.writeMap(gaps, host -> out.writeString(host.toString()), out::writeVarLong);
        });
    }

    static TaskQueue decode(byte[] bytes) {
        ByteReader in = FORMAT.open(bytes, "The checkpoint of the ON CLUSTER log");
        TaskQueue queue = new TaskQueue();
        queue.lastNumber = in.readVarLong();
        in.readList(() -> QueuedTask.read(in))
                .forEach(task -> queue.unfinished.put(task.task().id(), task));
        in.readList(() -> QueuedTask.read(in))
                .forEach(task -> queue.finished.put(task.task().id(), task));
        queue.gaps.putAll(in.readMap(() -> Address.parse(in.readString()), in::readVarLong));
        return queue;
    }

    private static QueuedTask removeOldest(Map<Hash128, QueuedTask> tasks) {
        return requireNonNull(tasks.remove(tasks.keySet().iterator().next()));
    }
}
