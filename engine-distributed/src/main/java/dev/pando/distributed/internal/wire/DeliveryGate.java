package dev.pando.distributed.internal.wire;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.table.TableName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;

/** Stops the deliveries to a table at chosen high-water marks, so that replicas can be seen at the same point. */
public final class DeliveryGate {
    /** Whoever asked for a hold may have died, so none lasts longer. */
    private static final Duration LONGEST_HOLD = Duration.ofSeconds(30);

    private final Clock clock;
    private final Monitor monitor;
    private final List<Hold> holds = new ArrayList<>();
    private final List<TableName> underWay = new ArrayList<>();

    DeliveryGate(Seams seams) {
        this.clock = seams.clock();
        this.monitor = seams.scheduler().newMonitor();
    }

    /** Keeps deliveries from a table, and returns once those under way have ended. */
    public Hold hold(TableName table) {
        Hold hold = new Hold(table, clock.deadline(LONGEST_HOLD));
        monitor.run(() -> holds.add(hold));
        if (!monitor.awaitUntil(() -> !underWay.contains(table), hold.end)) {
            hold.close();
            throw new PandoException(
                    ErrorCode.TIMEOUT_EXCEEDED,
                    "A delivery to %s has not ended in %d s".formatted(table, LONGEST_HOLD.toSeconds()));
        }
        return hold;
    }

    /** Waits until the first deliveries of a batch may go in, and passes them to {@code insert}. */
    int pass(Batch batch, ToIntFunction<List<Batch.Parcel>> insert) {
        TableName table = batch.header().table();
        List<Batch.Parcel> admitted = monitor.call(() -> {
            while (true) {
                holds.removeIf(hold -> hold.end.hasPassed());
                List<Batch.Parcel> free = batch.parcels().stream()
                        .takeWhile(parcel -> holds.stream().noneMatch(hold -> hold.stops(batch, parcel)))
                        .toList();
                if (!free.isEmpty()) {
                    underWay.add(table);
                    return free;
                }
                monitor.await(holds.get(0).end.remaining());
            }
        });
        try {
            return insert.applyAsInt(admitted);
        } finally {
            monitor.update(() -> underWay.remove(table));
        }
    }

    /** A stop on the deliveries to one table. Closing it twice is harmless. */
    public final class Hold implements AutoCloseable {
        private final TableName table;
        private final Deadline end;
        private final Map<Hash128, Long> limits = new HashMap<>();

        private Hold(TableName table, Deadline end) {
            this.table = table;
            this.end = end;
        }

        /** Lets each queue deliver up to a sequence, and waits until {@code isThere}. Returns false if that takes too long. */
        public boolean advance(Map<Hash128, Long> marks, BooleanSupplier isThere, Duration patience) {
            monitor.update(() -> limits.putAll(marks));
            return monitor.awaitUntil(isThere, clock.deadline(patience));
        }

        @Override
        public void close() {
            monitor.update(() -> holds.remove(this));
        }

        private boolean stops(Batch batch, Batch.Parcel parcel) {
            return table.equals(batch.header().table()) && parcel.sequence() > limits.getOrDefault(batch.queue(), -1L);
        }
    }
}
