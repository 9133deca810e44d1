package dev.pando.distributed.internal.outbox;

import dev.pando.core.Cluster;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.Insert;
import dev.pando.distributed.internal.wire.Deliveries;
import dev.pando.distributed.internal.wire.InsertHeader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Distributed table's durable queues, one for each destination. Any thread may use it. */
public final class Outbox implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);

    private final Seams seams;
    private final Path directory;
    private final OutboxDirectory files;
    private final Function<Destination, Sender> newSender;
    private final Monitor monitor;
    private final Map<Destination, Sender> senders = new LinkedHashMap<>();
    private boolean isPaused;

    /** One shard's share of a block, encoded once for all of its destinations. */
    @SuppressWarnings("ArrayRecordComponent") // A carrier of bytes that is never compared.
    public record ShardRows(List<Destination> destinations, byte[] encoded) {}

    /** Opens the outbox in a directory, and goes on with whatever it holds. */
    public Outbox(Path directory, Supplier<Cluster> cluster, Deliveries peers, Seams seams, BackgroundPool pool) {
        this.seams = seams;
        OutboxDirectory opened = new OutboxDirectory(seams, directory);
        this.directory = directory;
        this.files = opened;
        this.newSender = destination -> new Sender(destination, opened, cluster, peers, seams, pool);
        this.monitor = seams.scheduler().newMonitor();
        files.recover(this::enqueue);
        senders().forEach(Sender::wake);
    }

    /**
     * Writes a block to disk. Committing it queues it, and delivers it to this node if that is a destination.
     *
     * @param inForeground whether to wait for the other destinations too, and fail if one cannot be reached
     */
    public Insert.Staged stage(InsertHeader header, List<ShardRows> shards, boolean inForeground) {
        Path pending = files.writePending(header, shards);
        List<Destination> destinations =
                shards.stream().flatMap(shard -> shard.destinations().stream()).toList();
        return new Insert.Staged() {
            @Override
            public Insert.Outcome commit(Optional<Hash128> derivedIdentity) {
                try {
                    deliver(files.publish(pending, destinations, Outbox.this::enqueue), destinations, inForeground);
                    return Insert.Outcome.UNTRACKED;
                } finally {
                    discard();
                }
            }

            @Override
            public void discard() {
                seams.disk().delete(pending);
            }
        };
    }

    private void deliver(long sequence, List<Destination> destinations, boolean inForeground) {
        List<Sender> targets = destinations.stream().map(this::sender).toList();
        try {
            if (inForeground) {
                sendThrough(targets, sequence);
            } else {
                targets.stream().filter(sender -> !sender.isLocal()).forEach(Sender::wake);
                targets.stream().filter(Sender::isLocal).forEach(sender -> trySendThrough(sender, sequence));
            }
        } finally {
            targets.forEach(Sender::wake);
        }
        Optional<PandoException> refusal = files.refusalOf(sequence);
        if (refusal.isPresent()) {
            throw refusal.get().withContext("Other shards still get their rows");
        }
    }

    /** Sends all that waits now, even while paused. */
    public void flush() {
        sendThrough(senders(), Long.MAX_VALUE);
    }

    /** Stops or starts sending in the background. */
    public void setPaused(boolean paused) {
        monitor.run(() -> {
            isPaused = paused;
            senders.values().forEach(sender -> sender.setPaused(paused));
        });
    }

    /** Throws away all that waits or was set aside. */
    public void clear() {
        senders().forEach(Sender::clear);
        files.deleteBroken();
    }

    public List<QueueStatus> queues() {
        return senders().stream().map(Sender::status).toList();
    }

    public Path directory() {
        return directory;
    }

    /** Returns how many files were set aside. */
    public int brokenCount() {
        return files.brokenCount();
    }

    @Override
    public void close() {
        files.close();
        senders().forEach(Sender::close);
    }

    /** The rows are safe in the outbox, so an error here would only invite the caller to insert them twice. */
    private static void trySendThrough(Sender sender, long sequence) {
        try {
            sender.sendThrough(sequence);
        } catch (PandoException e) {
            LOG.warn("Rows for {} stay in the outbox", sender.destination(), e);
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
        List<Destination> reached = IntStream.range(0, targets.size())
                .filter(i -> failures.get(i).isEmpty())
                .mapToObj(i -> targets.get(i).destination())
                .toList();
        failures.stream().flatMap(Optional::stream).findFirst().ifPresent(first -> {
            throw first.withContext(
                    "The rows reached %s. The rest stay in the outbox and will be sent, so do not insert them again"
                            .formatted(reached));
        });
    }

    private void enqueue(long sequence, List<Destination> destinations) {
        destinations.forEach(destination -> sender(destination).add(sequence));
    }

    private Sender sender(Destination destination) {
        return monitor.call(() -> senders.computeIfAbsent(destination, key -> {
            Sender sender = newSender.apply(key);
            if (isPaused) {
                sender.setPaused(true);
            }
            return sender;
        }));
    }

    private List<Sender> senders() {
        return monitor.call(() -> List.copyOf(senders.values()));
    }
}
