package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.replicated.internal.log.Checkpoint;
import dev.pando.replicated.internal.log.LogEntry;
import dev.pando.replicated.internal.log.LogMachine;
import dev.pando.replicated.internal.log.LogPosition;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The tasks of the log that some host has not finished. Any thread may use it. */
final class TaskBoard implements LogMachine<Optional<TaskBoard.Progress>> {
    private static final int ENTRIES_BETWEEN_CHECKPOINTS = 200;

    private final Monitor monitor;
    private final Runnable onChange;
    private final Map<Hash128, Progress> unfinished = new LinkedHashMap<>();
    private volatile LogPosition position;

    /** A task, who has finished it, and which host runs it for all the replicas of each table. Guarded by the board. */
    record Progress(ClusterTask task, Map<Address, HostResult> results, Map<String, Address> claims) {}

    TaskBoard(Checkpoint start, Monitor monitor, Runnable onChange) {
        this.position = start.position();
        this.unfinished.putAll(decode(start));
        this.monitor = monitor;
        this.onChange = onChange;
    }

    static byte[] taskItem(ClusterTask task) {
        return item("task", task::write);
    }

    /** The first claim to a table's path wins. */
    static byte[] claimItem(ClusterTask task, String tablePath, Address host) {
        return item("claim", out -> {
            task.id().write(out);
            out.writeString(tablePath);
            out.writeString(host.toString());
        });
    }

    static byte[] resultItem(ClusterTask task, HostResult result) {
        return item("result", out -> {
            task.id().write(out);
            result.write(out);
        });
    }

    static byte[] barrierItem() {
        return item("barrier", out -> {});
    }

    /** Returns the tasks that name {@code self} and have no result from it, oldest first. */
    List<Progress> tasksFor(Address self) {
        return monitor.call(() -> unfinished.values().stream()
                .filter(progress -> progress.task().hosts().stream()
                        .anyMatch(host ->
                                host.isSameAs(self) && !progress.results().containsKey(host)))
                .toList());
    }

    Optional<Address> claimant(Progress progress, String tablePath) {
        return monitor.call(() -> Optional.ofNullable(progress.claims().get(tablePath)));
    }

    Optional<HostResult> result(Progress progress, Address host) {
        return monitor.call(() -> Optional.ofNullable(progress.results().get(host)));
    }

    /** Waits until every host has finished, or {@code isAbandoned}, or the deadline, and returns the results so far. */
    List<HostResult> await(Progress progress, BooleanSupplier isAbandoned, Deadline deadline) {
        monitor.awaitUntil(() -> !unfinished.containsKey(progress.task().id()) || isAbandoned.getAsBoolean(), deadline);
        return monitor.call(() -> List.copyOf(progress.results().values()));
    }

    void wakeWaiters() {
        monitor.run(monitor::signalAll);
    }

    @Override
    public LogPosition position() {
        return position;
    }

    @Override
    public List<List<Optional<Progress>>> accept(List<LogEntry> entries) {
        // Everything is decoded first, so that an item which this version cannot read leaves the board as it was.
        List<List<Supplier<Optional<Progress>>>> steps = entries.stream()
                .map(entry -> entry.items().stream().map(this::decode).toList())
                .toList();
        List<List<Optional<Progress>>> outcomes = monitor.call(() -> steps.stream()
                .map(entry -> entry.stream().map(Supplier::get).toList())
                .toList());
        position = entries.get(entries.size() - 1).position();
        wakeWaiters();
        onChange.run();
        return outcomes;
    }

    @Override
    public void jumpTo(Checkpoint checkpoint) {
        Map<Hash128, Progress> tasks = decode(checkpoint);
        monitor.update(() -> {
            // Those who wait for a task hold its old progress, which has to learn of the results.
            unfinished.forEach((id, old) -> Optional.ofNullable(tasks.get(id)).ifPresent(now -> {
                old.results().putAll(now.results());
                old.claims().putAll(now.claims());
                tasks.put(id, old);
            }));
            unfinished.clear();
            unfinished.putAll(tasks);
            position = checkpoint.position();
        });
        onChange.run();
    }

    @Override
    public Optional<Supplier<byte[]>> checkpointIfDue() {
        if (position.index() % ENTRIES_BETWEEN_CHECKPOINTS != 0) {
            return Optional.empty();
        }
        byte[] state = monitor.call(() -> encode(unfinished.values()));
        return Optional.of(() -> state);
    }

    static byte[] encode(Collection<Progress> tasks) {
        ByteWriter out = new ByteWriter();
        out.writeList(tasks, progress -> {
            progress.task().write(out);
            out.writeList(progress.results().values(), result -> result.write(out));
            out.writeMap(new TreeMap<>(progress.claims()), out::writeString, host -> out.writeString(host.toString()));
        });
        return out.toByteArray();
    }

    private static Map<Hash128, Progress> decode(Checkpoint checkpoint) {
        ByteReader in = new ByteReader(checkpoint.state());
        Map<Hash128, Progress> tasks = new LinkedHashMap<>();
        for (int remaining = in.readVarInt(); remaining > 0; remaining--) {
            Progress progress = new Progress(ClusterTask.read(in), new LinkedHashMap<>(), new HashMap<>());
            in.readList(() -> HostResult.read(in))
                    .forEach(result -> progress.results().put(result.host(), result));
            progress.claims().putAll(in.readMap(in::readString, () -> Address.parse(in.readString())));
            tasks.put(progress.task().id(), progress);
        }
        return tasks;
    }

    @Override
    public void onLostHistory() {
        onChange.run();
    }

    private Supplier<Optional<Progress>> decode(byte[] item) {
        ByteReader in = new ByteReader(item);
        String kind = in.readString();
        return switch (kind) {
            case "task" -> {
                ClusterTask task = ClusterTask.read(in);
                yield () -> Optional.of(unfinished.computeIfAbsent(
                        task.id(), id -> new Progress(task, new LinkedHashMap<>(), new HashMap<>())));
            }
            case "claim" -> {
                Hash128 id = Hash128.read(in);
                String tablePath = in.readString();
                Address host = Address.parse(in.readString());
                yield () -> update(id, progress -> progress.claims().putIfAbsent(tablePath, host));
            }
            case "result" -> {
                Hash128 id = Hash128.read(in);
                HostResult result = HostResult.read(in);
                yield () -> update(id, progress -> progress.results().putIfAbsent(result.host(), result));
            }
            case "barrier" -> Optional::empty;
            default -> throw ByteReader.unknownKind("cluster task item", kind);
        };
    }

    private Optional<Progress> update(Hash128 id, Consumer<Progress> change) {
        Optional<Progress> progress = Optional.ofNullable(unfinished.get(id));
        progress.ifPresent(change);
        progress.filter(known ->
                        known.results().keySet().containsAll(known.task().hosts()))
                .ifPresent(known -> unfinished.remove(id));
        return progress;
    }

    private static byte[] item(String kind, Consumer<ByteWriter> contents) {
        ByteWriter out = new ByteWriter();
        out.writeString(kind);
        contents.accept(out);
        return out.toByteArray();
    }
}
