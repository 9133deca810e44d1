package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A task in the log, and how far its hosts have got.
 *
 * @param number its place among the log's tasks, from 1
 * @param claims for the path of each replicated table, the host that runs the task for all its replicas
 * @param givenUp the paths whose other replicas have stopped waiting for that host
 */
public record QueuedTask(
        long number,
        ClusterTask task,
        NavigableMap<Address, HostResult> results,
        NavigableMap<String, Address> claims,
        NavigableSet<String> givenUp) {
    static QueuedTask of(long number, ClusterTask task) {
        return new QueuedTask(number, task, new TreeMap<>(), new TreeMap<>(), new TreeSet<>());
    }

    public Optional<HostResult> resultOf(Address host) {
        return task.hosts().stream().filter(host::isSameAs).findFirst().map(results::get);
    }

    boolean waitsFor(Address host) {
        return task.hosts().stream().anyMatch(name -> name.isSameAs(host) && !results.containsKey(name));
    }

    boolean isFinished() {
        return results.keySet().containsAll(task.hosts());
    }

    /** A host's first result stays. */
    QueuedTask withResult(Address host, HostResult result) {
        NavigableMap<Address, HostResult> next = new TreeMap<>(results);
        task.hosts().stream().filter(host::isSameAs).forEach(name -> next.putIfAbsent(name, result));
        return new QueuedTask(number, task, next, claims, givenUp);
    }

    /** The first claim to a path wins. */
    QueuedTask withClaim(String path, Address host) {
        NavigableMap<String, Address> next = new TreeMap<>(claims);
        next.putIfAbsent(path, host);
        return new QueuedTask(number, task, results, next, givenUp);
    }

    QueuedTask givingUp(String path) {
        NavigableSet<String> next = new TreeSet<>(givenUp);
        next.add(path);
        return new QueuedTask(number, task, results, claims, next);
    }

    static QueuedTask read(ByteReader in) {
        return new QueuedTask(
                in.readVarLong(),
                ClusterTask.read(in),
                new TreeMap<>(in.readMap(() -> Address.parse(in.readString()), () -> HostResult.read(in))),
                new TreeMap<>(in.readMap(in::readString, () -> Address.parse(in.readString()))),
                new TreeSet<>(in.readList(in::readString)));
    }

    void write(ByteWriter out) {
        out.writeVarLong(number);
        task.write(out);
        out.writeMap(results, host -> out.writeString(host.toString()), result -> result.write(out));
        out.writeMap(claims, out::writeString, host -> out.writeString(host.toString()));
        out.writeList(givenUp, out::writeString);
    }
}
