package dev.pando.testkit.internal.cluster;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Probe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Waits for a cluster's background work. The cluster is <em>at rest</em> when no job is running or ready, and no news
 * from ZooKeeper is on its way. It has <em>settled</em> when it is at rest with no backlog.
 *
 * <p>Nodes are looked at one after another, so a look counts only if nothing has made progress since it began.
 */
public record Settling(List<ClusterMember> members, Conditions conditions) {
    /** Where the test's own faults are in the way, a backlog is left once trying again has not changed it. */
    public void settle(Duration timeout) {
        stoppedOperation().ifPresent(gate -> {
            throw new IllegalStateException(
                    "The cluster cannot settle until the operation of %s is resumed".formatted(gate));
        });
        Deadline deadline = conditions.world().clock().deadline(timeout);
        List<String> retried = List.of();
        while (true) {
            Look<List<String>> look = lookAtRest(() -> Backlog.of(processes()), deadline);
            List<String> backlog = look.seen();
            if (backlog.isEmpty()) {
                return;
            }
            if (deadline.hasPassed()) {
                throw stuck(backlog);
            }
            if (!backlog.equals(retried)) {
                retried = backlog;
                processes().forEach(process -> process.life().pools().forEach(Probe.Pool::retryNow));
            } else if (conditions.isImpaired() || members.stream().anyMatch(ClusterMember::isImpaired)) {
                return;
            } else if (!awaitProgress(look.progress(), deadline)) {
                throw stuck(backlog);
            }
        }
    }

    /** Waits until every running node has reached ZooKeeper. */
    public void awaitConnections() {
        World world = conditions.world();
        BooleanSupplier areConnected = () -> processes().stream()
                .flatMap(process -> process.life().keeper().stream())
                .allMatch(WatchedKeeper::wasToldOfConnection);
        if (!world.awaitUntil(areConnected, world.clock().deadline(world.patience()))) {
            throw new PandoException(
                    ErrorCode.KEEPER_EXCEPTION,
                    "The nodes cannot reach ZooKeeper at "
                            + world.zooKeeperConnectString().orElse("all"));
        }
    }

    /** Reads from several nodes as if at one moment, unless a stopped operation keeps the cluster from resting. */
    public <T> T readAtRest(Supplier<T> read) {
        World world = conditions.world();
        return stoppedOperation().isPresent()
                ? read.get()
                : lookAtRest(read, world.clock().deadline(world.patience())).seen();
    }

    private record Look<T>(T seen, long progress) {}

    private <T> Look<T> lookAtRest(Supplier<T> read, Deadline deadline) {
        while (true) {
            long progress = conditions.progress();
            List<String> unrest = unrest();
            if (unrest.isEmpty()) {
                T seen = read.get();
                unrest = busyJobs();
                if (unrest.isEmpty() && conditions.progress() == progress) {
                    return new Look<>(seen, progress);
                }
            }
            if (deadline.hasPassed() || !awaitProgress(progress, deadline)) {
                throw stuck(Stream.concat(unrest.stream(), Backlog.of(processes()).stream())
                        .toList());
            }
        }
    }

    private List<String> unrest() {
        List<String> busy = busyJobs();
        return !busy.isEmpty()
                ? busy
                : processes().stream()
                        .filter(process -> conditions.reachesZooKeeper(
                                process.member().machine().address()))
                        .flatMap(process -> process
                                .life()
                                .keeper()
                                .flatMap(WatchedKeeper::newsOnItsWay)
                                .map(news -> process.member().name() + " " + news)
                                .stream())
                        .toList();
    }

    private List<String> busyJobs() {
        List<String> busy = new ArrayList<>();
        for (ClusterMember.Running process : processes()) {
            for (Probe.Pool pool : process.life().pools()) {
                pool.busyJobs().forEach(job -> busy.add(process.member().name() + " is busy: " + job));
            }
        }
        return busy;
    }

    private boolean awaitProgress(long since, Deadline deadline) {
        return conditions.world().awaitUntil(() -> conditions.progress() != since, deadline);
    }

    private Optional<Gate> stoppedOperation() {
        return processes().stream()
                .flatMap(process -> process.life().gates().stream())
                .filter(Gate::isOccupied)
                .findFirst();
    }

    private List<ClusterMember.Running> processes() {
        return members.stream().flatMap(member -> member.running().stream()).toList();
    }

    private static AssertionError stuck(List<String> reasons) {
        return new AssertionError("The cluster has not settled in time:\n  " + String.join("\n  ", reasons));
    }
}
