package dev.pando.testkit.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Probe;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.seam.Seams;
import dev.pando.testkit.Point;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the kit knows of one process of a node, from its start to its end. */
final class Life implements Probe {
    private final Conditions conditions;
    private final List<Pool> pools = new CopyOnWriteArrayList<>();
    private final List<Gate> gates = new CopyOnWriteArrayList<>();
    private final Set<String> held = ConcurrentHashMap.newKeySet();
    private volatile @Nullable WatchedKeeper keeper;

    Life(Conditions conditions) {
        this.conditions = conditions;
    }

    /** Returns the seams with the faults and this probe in them. */
    Seams wrap(Seams seams, Address self, Mishaps mishaps) {
        Scheduler scheduler = seams.scheduler();
        keeper = seams.keeper()
                .map(plain ->
                        new WatchedKeeper(plain, conditions, mishaps.newChannel(scheduler, ErrorCode.KEEPER_EXCEPTION)))
                .orElse(null);
        return new Seams(
                seams.clock(),
                new ProbedScheduler(scheduler, this),
                seams.disk(),
                new FaultyTransport(
                        seams.transport(), self, conditions, mishaps.newChannel(scheduler, ErrorCode.NETWORK_ERROR)),
                Optional.ofNullable(keeper));
    }

    List<Pool> pools() {
        return pools;
    }

    List<Gate> gates() {
        return gates;
    }

    /** Returns the activities that the test has stopped. */
    Set<String> held() {
        return held;
    }

    Optional<WatchedKeeper> keeper() {
        return Optional.ofNullable(keeper);
    }

    @Override
    public void reach(Point point) {
        for (Gate gate : gates) {
            if (gate.tryStop(point)) {
                return;
            }
        }
    }

    @Override
    public void onPool(Pool pool) {
        pools.add(pool);
    }

    @Override
    public void onProgress() {
        conditions.noteProgress();
    }

    private record ProbedScheduler(Scheduler wrapped, Probe probe) implements Scheduler {
        @Override
        public <T> Task<T> start(String name, Supplier<T> work) {
            return wrapped.start(name, work);
        }

        @Override
        public Monitor newMonitor() {
            return wrapped.newMonitor();
        }

        @Override
        public void sleep(Duration duration) {
            wrapped.sleep(duration);
        }

        @Override
        public long randomLong() {
            return wrapped.randomLong();
        }

        @Override
        public int parallelism() {
            return wrapped.parallelism();
        }
    }
}
