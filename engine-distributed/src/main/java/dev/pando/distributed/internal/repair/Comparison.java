package dev.pando.distributed.internal.repair;

import static java.util.Objects.requireNonNull;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The replicas of one shard, pinned at the same marks as far as they can be, and digested. Closing it unpins them. */
final class Comparison implements AutoCloseable {
    private final Workers workers;
    private final List<Side> sides;

    /** What has been learnt of one replica. After a failure it is asked nothing more. */
    static final class Side {
        private final Visit visit;
        private Map<Hash128, Long> marks = new TreeMap<>();
        private boolean mayBeOwed;
        private Visit.@Nullable Pin pin;
        private Map<String, Digest> digests = new TreeMap<>();
        private @Nullable PandoException failure;

        private Side(Visit visit) {
            this.visit = visit;
        }

        Visit visit() {
            return visit;
        }

        Optional<PandoException> failure() {
            return Optional.ofNullable(failure);
        }

        Visit.Pin pin() {
            return requireNonNull(pin);
        }

        Digest digestOf(String partitionId) {
            return digests.getOrDefault(partitionId, Digest.EMPTY);
        }
    }

    Comparison(List<Visit> replicas, Scheduler scheduler) {
        this.workers = new Workers(scheduler, replicas.size());
        this.sides = replicas.stream().map(Side::new).toList();
    }

    /** Returns whether a replica with the first marks has had every delivery that one with the second has. */
    static boolean covers(Map<Hash128, Long> marks, Map<Hash128, Long> others) {
        return others.entrySet().stream().allMatch(mark -> marks.getOrDefault(mark.getKey(), 0L) >= mark.getValue());
    }

    /** Takes the way to ask whether an outbox may have a delivery for a replica, up to some marks. */
    void run(TableName table, BiPredicate<Address, Map<Hash128, Long>> mayBeOwed, boolean forRepair) {
        onEach(side -> side.marks = side.visit.hold(table));
        Map<Hash128, Long> goal = highestMarks();
        onEach(side -> side.mayBeOwed = !side.visit.advance(goal) && mayBeOwed.test(side.visit.replica(), goal));
        onEach(side -> {
            side.pin = side.visit.pin(forRepair);
            side.marks = side.pin.marks();
        });
        if (!covers(goal, highestMarks())) {
            // A hold has lapsed, so the outboxes were asked about too little.
            sides.forEach(side -> side.mayBeOwed = true);
        }
        onEach(side -> side.digests = side.visit.digest());
    }

    List<Side> sides() {
        return sides;
    }

    /** Returns the replicas that have answered every call. */
    List<Side> compared() {
        return sides.stream().filter(side -> side.failure == null).toList();
    }

    List<String> partitionIds() {
        return compared().stream()
                .flatMap(side -> side.digests.keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns whether a replica lacks deliveries that another has, and that an outbox may still send it. */
    boolean isWaiting(Side side) {
        return side.mayBeOwed && !covers(side.marks, highestMarks());
    }

    /** Fails unless the replicas have the same engine, columns and keys, without which digests mean nothing. */
    void requireSameStructure() {
        List<Side> compared = compared();
        for (Side side : compared) {
            Side first = compared.get(0);
            if (!side.pin().structure().equals(first.pin().structure())) {
                throw new PandoException(
                        ErrorCode.INCOMPATIBLE_COLUMNS,
                        "The replicas cannot be compared: %s has %s, but %s has %s"
                                .formatted(
                                        first.visit.replica(),
                                        first.pin().structure(),
                                        side.visit.replica(),
                                        side.pin().structure()));
            }
        }
    }

    @Override
    public void close() {
        workers.forEach(sides.size(), index -> sides.get(index).visit.close());
    }

    private Map<Hash128, Long> highestMarks() {
        Map<Hash128, Long> highest = new TreeMap<>();
        compared().forEach(side -> side.marks.forEach((queue, mark) -> highest.merge(queue, mark, Math::max)));
        return highest;
    }

    private void onEach(Consumer<Side> step) {
        List<Side> going = compared();
        workers.forEach(going.size(), index -> {
            try {
                step.accept(going.get(index));
            } catch (PandoException e) {
                going.get(index).failure = e;
            }
        });
    }
}
