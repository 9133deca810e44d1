package dev.pando.distributed.internal.read;

import dev.pando.core.Address;
import dev.pando.core.Shard;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Seams;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Orders the replicas of a shard for a query, and remembers which have failed lately. Any thread may use it. */
public final class ReplicaOrder {
    private static final Duration ERROR_HALF_LIFE = Duration.ofMinutes(1);
    private static final int MOST_ERRORS = 1000;

    private final Seams seams;
    private final Map<Address, Errors> errors = new ConcurrentHashMap<>();
    private final Map<List<Address>, Integer> turns = new ConcurrentHashMap<>();

    private record Errors(long count, long atNanos) {
        long at(long nowNanos) {
            return count >> Math.min(Long.SIZE - 1, (nowNanos - atNanos) / ERROR_HALF_LIFE.toNanos());
        }
    }

    ReplicaOrder(Seams seams) {
        this.seams = seams;
    }

    /** Returns how often a replica has failed. The count halves each minute. */
    public long errorCount(Address replica) {
        Errors known = errors.get(replica);
        return known == null ? 0 : known.at(seams.clock().nanoTime());
    }

    void onFailure(Address replica) {
        long now = seams.clock().nanoTime();
        errors.merge(
                replica, new Errors(1, now), (last, first) -> new Errors(Math.min(MOST_ERRORS, last.at(now) + 1), now));
    }

    List<Address> of(Shard shard, QueryContext context) {
        List<Address> replicas = new ArrayList<>(shard.replicas());
        int size = replicas.size();
        Address first = replicas.get((int) (context.get(ReadSettings.FIRST_OFFSET) % size));
        ReadSettings.LoadBalancing balancing = context.get(ReadSettings.LOAD_BALANCING);
        Collections.rotate(
                replicas,
                switch (balancing) {
                    case IN_ORDER -> 0;
                    case ROUND_ROBIN -> 1 - turns.merge(shard.replicas(), 1, (last, one) -> last % size + 1);
                    case RANDOM, FIRST_OR_RANDOM ->
                        Math.floorMod(seams.scheduler().randomLong(), size);
                });
        Optional<Address> preferred =
                seams.transport().localAddress().filter(self -> context.get(ReadSettings.PREFER_LOCALHOST_REPLICA));
        Map<Address, Long> counts = replicas.stream().collect(Collectors.toMap(replica -> replica, this::errorCount));
        replicas.sort(Comparator.comparing(
                        (Address replica) -> preferred.filter(replica::isSameAs).isEmpty())
                .thenComparing(replica -> counts.getOrDefault(replica, 0L))
                .thenComparing(
                        replica -> balancing == ReadSettings.LoadBalancing.FIRST_OR_RANDOM && !replica.equals(first)));
        return replicas;
    }
}
