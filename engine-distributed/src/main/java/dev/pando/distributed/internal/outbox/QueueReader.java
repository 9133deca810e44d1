package dev.pando.distributed.internal.outbox;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.distributed.internal.wire.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the next deliveries of one queue from the files, and sets aside those that it finds damaged or missing. One
 * thread uses it at a time.
 *
 * @param onDamage is told why a delivery was set aside
 */
record QueueReader(Destination destination, OutboxDirectory files, Ledger ledger, Consumer<PandoException> onDamage) {
    private static final Logger LOG = LoggerFactory.getLogger(QueueReader.class);
    private static final long MOST_BYTES_IN_BATCH = 1 << 20;

    /** A batch, and where each of its deliveries is stored. */
    record Loaded(Batch batch, List<OutboxFile.Delivery> deliveries) {}

    /** Returns the next batch of a queue that is not empty, or nothing if the queue has moved past damage instead. */
    Optional<Loaded> next(int mostDeliveries) {
        Backlog backlog = ledger.of(destination);
        List<OutboxFile.Delivery> found = find(backlog, mostDeliveries);
        if (found.isEmpty()) {
            skipMissing(backlog.done(), backlog.last());
            return Optional.empty();
        }
        OutboxFile.Delivery first = found.get(0);
        skipMissing(backlog.done(), first.position().before(first.section().length()));
        List<Batch.Parcel> parcels = new ArrayList<>();
        try {
            for (OutboxFile.Delivery delivery : found) {
                parcels.add(new Batch.Parcel(
                        delivery.position().sequence(), delivery.entry().identity(), files.readRows(delivery)));
            }
        } catch (PandoException e) {
            if (!OutboxFile.isDamage(e)) {
                throw e;
            }
            if (parcels.isEmpty()) {
                onDamage.accept(e);
                setAside(first, e);
                return Optional.empty();
            }
        }
        Batch batch = new Batch(
                first.entry().header(), destination.queue(first.file().outboxId()), destination.replica(), parcels);
        return Optional.of(new Loaded(batch, found.subList(0, parcels.size())));
    }

    /** Takes the first delivery out of the queue, and keeps it where the user sees it. */
    void setAside(OutboxFile.Delivery delivery, PandoException reason) {
        Path file = files.path(delivery.file().first());
        LOG.error("Setting aside a delivery of {} for {}", file, destination, reason);
        files.broken().keep(destination, delivery.position().sequence(), file, reason);
        ledger.finish(destination, List.of(delivery));
    }

    private List<OutboxFile.Delivery> find(Backlog backlog, int mostDeliveries) {
        List<OutboxFile.Delivery> found = new ArrayList<>();
        long bytes = 0;
        long name = backlog.done().file();
        while (name <= backlog.last().file() && found.size() < mostDeliveries) {
            Optional<OutboxFile> file = files.read(name);
            for (OutboxFile.Delivery delivery :
                    file.map(known -> known.deliveriesFor(destination)).orElse(List.of())) {
                if (delivery.position().sequence() > backlog.done().sequence()) {
                    bytes += delivery.section().length();
                    if (!found.isEmpty()
                            && (bytes > MOST_BYTES_IN_BATCH || !follows(found.get(found.size() - 1), delivery))) {
                        return found;
                    }
                    found.add(delivery);
                }
            }
            name = files.after(file.map(OutboxFile::lastSequence).orElse(name));
        }
        return found;
    }

    private static boolean follows(OutboxFile.Delivery previous, OutboxFile.Delivery next) {
        return next.position().deliveries() == previous.position().deliveries() + 1
                && next.file().outboxId().equals(previous.file().outboxId())
                && next.entry().header().equals(previous.entry().header());
    }

    private void skipMissing(Position done, Position through) {
        long missing = through.deliveries() - done.deliveries();
        if (missing > 0 && ledger.isTrustedBefore(through.sequence() + 1)) {
            PandoException loss = new PandoException(
                    ErrorCode.CORRUPTED_DATA,
                    "The files of %d deliveries for %s are missing or unreadable".formatted(missing, destination));
            LOG.error("Before {}: {}", files.path(through.sequence() + 1), loss.reason());
            files.broken().noteMissing(destination, done.sequence(), through.sequence() + 1, missing);
            onDamage.accept(loss);
        }
        ledger.skipTo(destination, through);
    }
}
