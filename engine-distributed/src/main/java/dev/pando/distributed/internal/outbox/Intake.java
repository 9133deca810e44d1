package dev.pando.distributed.internal.outbox;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.Carpool;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import dev.pando.distributed.internal.wire.InsertHeader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes inserts durable, and gives them their sequences. Small ones that come together share a file and its syncs. */
final class Intake {
    /** Up to this size a block costs more in syncs than in its rows. */
    private static final long MOST_BYTES_TO_SHARE = 64 * 1024;

    private final Disk disk;
    private final OutboxDirectory files;
    private final Ledger ledger;
    private final Carpool<Arrival, Long> carpool;

    /** Held from the choice of a sequence until it is queued, so that queues get sequences in order. */
    private final Monitor monitor;

    private @Nullable Hash128 outboxId;
    private long nextSequence;
    private boolean isClosed;

    /** A block that waits for its commit. Exactly one of the methods is called, once. */
    interface Pending {
        /** Returns the block's sequence, once it is durable and queued. */
        long commit(Optional<Hash128> identity);

        void discard();
    }

    /** A shard's rows, as a file's directory describes them. */
    private record Share(List<Destination> destinations, int length, int checksum) {}

    /** A block, and the bytes of it that are not on disk yet. */
    private record Arrival(
            InsertHeader header, Optional<Hash128> identity, List<Share> shares, List<byte[]> unwritten) {}

    Intake(Seams seams, OutboxDirectory files, Ledger ledger) {
        this.disk = seams.disk();
        this.files = files;
        this.ledger = ledger;
        this.monitor = seams.scheduler().newMonitor();
        this.carpool =
                new Carpool<>(seams.scheduler(), seams.clock(), arrivals -> commit(arrivals, files.newPending(), 0));
    }

    Pending stage(InsertHeader header, List<Outbox.ShardRows> shards) {
        List<byte[]> rows = shards.stream().map(Outbox.ShardRows::encoded).toList();
        List<Share> shares = shards.stream()
                .map(shard -> new Share(
                        shard.destinations(),
                        shard.encoded().length,
                        Envelope.checksum(shard.encoded(), 0, shard.encoded().length)))
                .toList();
        long bytes = shares.stream().mapToLong(Share::length).sum();
        if (bytes <= MOST_BYTES_TO_SHARE && header.blockIndex() == 0) {
            return pending(identity -> carpool.commit(new Arrival(header, identity, shares, rows)), () -> {});
        }
        Path path = files.newPending();
        write(path, 0, rows);
        return pending(
                identity -> commit(List.of(new Arrival(header, identity, shares, List.of())), path, bytes)
                        .get(0),
                () -> disk.delete(path));
    }

    /** Runs {@code action} while inserts wait. */
    void exclusively(Runnable action) {
        monitor.run(action);
    }

    /** Refuses new files: the next run may have begun, and a receiver takes an earlier sequence for a duplicate. */
    void close() {
        monitor.run(() -> isClosed = true);
    }

    private List<Long> commit(List<Arrival> arrivals, Path path, long written) {
        return monitor.call(() -> {
            try {
                OutboxFile file = number(arrivals);
                write(
                        path,
                        written,
                        Stream.concat(
                                        arrivals.stream().flatMap(arrival -> arrival.unwritten.stream()),
                                        Stream.of(file.encode()))
                                .toList());
                files.publish(path, file.first());
                ledger.add(file);
                return LongStream.rangeClosed(file.first(), file.lastSequence())
                        .boxed()
                        .toList();
            } catch (PandoException e) {
                disk.delete(path);
                throw e;
            }
        });
    }

    private OutboxFile number(List<Arrival> arrivals) {
        Hash128 id = beginRun();
        long first = nextSequence;
        Map<Destination, Position> last = new HashMap<>();
        List<OutboxFile.Entry> entries = new ArrayList<>();
        for (Arrival arrival : arrivals) {
            long sequence = nextSequence++;
            List<OutboxFile.Section> sections = new ArrayList<>();
            for (Share share : arrival.shares) {
                Map<Destination, Position> positions = new LinkedHashMap<>();
                for (Destination destination : share.destinations) {
                    positions.put(
                            destination,
                            last.computeIfAbsent(
                                            destination, key -> ledger.of(key).last())
                                    .next(first, sequence, share.length));
                }
                last.putAll(positions);
                sections.add(new OutboxFile.Section(share.length, share.checksum, positions));
            }
            entries.add(new OutboxFile.Entry(arrival.header, arrival.identity, sections));
        }
        return new OutboxFile(first, id, entries);
    }

    private Hash128 beginRun() {
        if (isClosed) {
            throw new PandoException(ErrorCode.TABLE_IS_DROPPED, "The table is dropped or closed");
        }
        if (outboxId == null) {
            OutboxDirectory.Run run = files.beginRun(ledger.lastSequence());
            // The queues that the ledger has forgotten count from 0 again, which the last record must not contradict.
            ledger.save();
            nextSequence = run.firstSequence();
            outboxId = run.outboxId();
        }
        return outboxId;
    }

    private void write(Path path, long written, List<byte[]> pieces) {
        try (Disk.WritableFile file = written == 0 ? disk.create(path) : disk.append(path, written)) {
            pieces.forEach(piece -> file.write(piece, 0, piece.length));
            file.sync();
        } catch (PandoException e) {
            disk.delete(path);
            throw e;
        }
    }

    private static Pending pending(ToLongFunction<Optional<Hash128>> commit, Runnable discard) {
        return new Pending() {
            @Override
            public long commit(Optional<Hash128> identity) {
                return commit.applyAsLong(identity);
            }

            @Override
            public void discard() {
                discard.run();
            }
        };
    }
}
