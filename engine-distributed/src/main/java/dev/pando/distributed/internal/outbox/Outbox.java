package dev.pando.distributed.internal.outbox;

import static java.util.Objects.requireNonNull;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.Insert;
import dev.pando.distributed.internal.wire.InsertHeader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Distributed table's durable queues, one for each destination. Any thread may use it. */
public final class Outbox implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);

    private final Seams seams;
    private final Path directory;
    private final OutboxDirectory files;
    private final Ledger ledger;
    private final Intake intake;
    private final Function<Destination, Sender> newSender;
    private final Monitor monitor;
    private final Map<Destination, Sender> senders = new LinkedHashMap<>();
    private boolean isPaused;
    private boolean isClosed;
    private long discarded;

    /** The destinations that an insert waits for. It fails only if it waits for all, and one cannot be reached. */
    public enum Wait {
        FOR_NONE,
        FOR_THIS_NODE,
        FOR_ALL
    }

    /** One shard's share of a block, encoded once for all of its destinations. */
    @SuppressWarnings("ArrayRecordComponent") // A carrier of bytes that is never compared.
    public record ShardRows(List<Destination> destinations, byte[] encoded) {}

    /** Opens the outbox in a directory, and goes on with whatever it holds. */
    public Outbox(Path directory, Route route, Seams seams, BackgroundPool pool) {
        OutboxDirectory opened = new OutboxDirectory(seams, directory);
        Ledger recovered = new Ledger(seams, opened, pool);
        this.seams = seams;
        this.directory = directory;
        this.files = opened;
        this.ledger = recovered;
        this.intake = new Intake(seams, opened, recovered);
        this.newSender = destination -> new Sender(destination, route, opened, recovered, seams, pool);
        this.monitor = seams.scheduler().newMonitor();
        senders().forEach(Sender::wake);
    }

    /** Returns whether the directory of an outbox that is not open has rows that wait or were set aside. */
    public static boolean holdsRows(Disk disk, Path directory) {
        return OutboxDirectory.holdsRows(disk, directory);
    }

    /** Takes a block. Committing it queues it durably, and delivers it to the destinations that it waits for. */
    public Insert.Staged stage(InsertHeader header, List<ShardRows> shards, Wait wait) {
        Intake.Pending pending = intake.stage(header, shards);
        List<Destination> destinations =
                shards.stream().flatMap(shard -> shard.destinations().stream()).toList();
        return new Insert.Staged() {
            @Override
            public Insert.Outcome commit(Optional<Hash128> derivedIdentity) {
                deliver(pending.commit(derivedIdentity), destinations, wait);
                return new Insert.Outcome(false, derivedIdentity);
            }

            @Override
            public void discard() {
                pending.discard();
            }
        };
    }

    /** Sends all that waits now, even while paused. */
    public void flush() {
        long last = ledger.lastSequence();
        sendThrough(senders(), last);
    }

    /** Delivers all that there is and takes no more, or else fails and stays as it was. */
    public void drain() {
        // Inserts wait only for the second flush, which has little left to do.
        flush();
        intake.exclusively(() -> {
            flush();
            long broken = queues().stream().mapToLong(QueueStatus::broken).sum();
            if (broken > 0) {
                throw new PandoException(
                        ErrorCode.UNFINISHED,
                        "%d deliveries were set aside; see system.distribution_queue".formatted(broken));
            }
            intake.close();
        });
    }

    /** Stops or starts sending in the background. */
    public void setPaused(boolean paused) {
        monitor.run(() -> {
            isPaused = paused;
            senders.values().forEach(sender -> sender.setPaused(paused));
        });
    }

    /** Throws away all that waits or was set aside, and says so in the log and among the {@link #warnings}. */
    public void clear() {
        intake.exclusively(() -> {
            long count = queues().stream()
                    .mapToLong(queue -> queue.waiting() + queue.broken())
                    .sum();
            senders().forEach(Sender::clear);
            ledger.save();
            files.deleteAll();
            if (count > 0) {
                LOG.warn("TRUNCATE has discarded {} deliveries of {}", count, directory);
                monitor.run(() -> discarded += count);
            }
        });
    }

    public List<QueueStatus> queues() {
        List<Sender> all = senders();
        List<QueueStatus> queues =
                new ArrayList<>(all.stream().map(Sender::status).toList());
        BrokenFiles.Tally unclaimed =
                files.broken().ofNone(all.stream().map(Sender::destination).toList());
        if (unclaimed.files() > 0) {
            queues.add(new QueueStatus("", false, 0, 0, unclaimed.files(), unclaimed.bytes(), QueueStatus.Errors.NONE));
        }
        return queues;
    }

    /** Returns the bytes that wait, counted once for each destination. */
    public long waitingBytes() {
        return ledger.waitingBytes();
    }

    /** Returns whether a delivery up to one of these high-water marks still waits for a replica. */
    public boolean owes(Address replica, Map<Hash128, Long> marks) {
        return senders().stream().anyMatch(sender -> sender.owes(replica, marks));
    }

    /** Returns for how long a replica that must be sent every write has been owed rows, or zero. */
    public Duration delayOf(Address replica) {
        return senders().stream()
                .filter(sender -> sender.destination().replica().equals(Optional.of(replica)))
                .flatMap(sender -> sender.delay().stream())
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    /** Returns what an operator should know of, since the outbox was opened. */
    public List<String> warnings() {
        long count = monitor.call(() -> discarded);
        return Stream.concat(
                        senders().stream()
                                .flatMap(sender -> sender.warning().stream())
                                .distinct(),
                        count == 0
                                ? Stream.empty()
                                : Stream.of(
                                        "TRUNCATE has discarded %d deliveries of acknowledged rows".formatted(count)))
                .toList();
    }

    public Path directory() {
        return directory;
    }

    @Override
    public void close() {
        intake.close();
        if (monitor.call(() -> isClosed)) {
            return;
        }
        List<Sender> all = senders();
        monitor.run(() -> isClosed = true);
        all.forEach(Sender::close);
        ledger.close();
        if (ledger.waitingBytes() > 0) {
            LOG.warn(
                    "{} bytes stay in {}, and are sent when its table is open again", ledger.waitingBytes(), directory);
        }
    }

    private void deliver(long sequence, List<Destination> destinations, Wait wait) {
        List<Sender> targets = destinations.stream().map(this::sender).toList();
        try {
            if (wait == Wait.FOR_ALL) {
                sendThrough(targets, sequence);
            } else if (wait == Wait.FOR_THIS_NODE) {
                Map<Boolean, List<Sender>> byIsLocal =
                        targets.stream().collect(Collectors.partitioningBy(Sender::isLocal));
                requireNonNull(byIsLocal.get(false)).forEach(Sender::wake);
                requireNonNull(byIsLocal.get(true)).forEach(sender -> trySendThrough(sender, sequence));
            }
        } finally {
            targets.forEach(Sender::wake);
        }
        Optional<PandoException> refusal = files.broken().reasonFor(sequence);
        if (refusal.isPresent()) {
            throw refusal.get().withContext("Other shards still get their rows");
        }
    }

    /** The rows are safe in the outbox, so an error here would only invite the caller to insert them twice. */
    private static void trySendThrough(Sender sender, long sequence) {
        try {
            sender.sendThrough(sequence);
        } catch (PandoException e) {
            LOG.warn("Rows for {} stay in the outbox: {}", sender.destination(), e.getMessage());
        }
    }

    private void sendThrough(List<Sender> targets, long sequence) {
        List<Optional<PandoException>> failures = new Workers(seams.scheduler(), Math.max(1, targets.size()))
                .map(targets, sender -> {
                    try {
                        sender.sendThrough(sequence);
                        return Optional.empty();
                    } catch (PandoException e) {
                        return Optional.of(e.withContext("Cannot deliver to " + sender.destination()));
                    }
                });
        List<Destination> reached = new ArrayList<>();
        List<Destination> waiting = new ArrayList<>();
        for (int i = 0; i < targets.size(); i++) {
            (failures.get(i).isEmpty() ? reached : waiting).add(targets.get(i).destination());
        }
        failures.stream().flatMap(Optional::stream).findFirst().ifPresent(first -> {
            throw first.withContext(
                    "The rows were written to %s, and wait in the outbox for %s. They will be sent, so repeat the insert only under the same insert_deduplication_token"
                            .formatted(reached, waiting));
        });
    }

    private Sender sender(Destination destination) {
        return monitor.call(() -> senders.computeIfAbsent(destination, key -> {
            Sender sender = newSender.apply(key);
            if (isClosed) {
                sender.close();
            } else if (isPaused) {
                sender.setPaused(true);
            }
            return sender;
        }));
    }

    private List<Sender> senders() {
        return ledger.destinations().stream().map(this::sender).toList();
    }
}
