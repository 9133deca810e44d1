package dev.pando.distributed.internal.outbox;

import static java.util.Objects.requireNonNull;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.table.TableName;
import dev.pando.distributed.internal.wire.Batch;
import dev.pando.distributed.internal.wire.Deliveries;
import dev.pando.distributed.internal.wire.Refusals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the one replica of a shard that gets its deliveries. One thread uses it at a time.
 *
 * <p>A delivery whose outcome is unknown may be sent again only where it will be recognized: to the same replica, or one
 * that shares its log. So the chosen replica is written down before anything is sent to it, and kept while it works.
 */
final class ReplicaChoice {

    private final Seams seams;
    private final Deliveries peers;
    private final Path path;
    private @Nullable ChosenReplica chosen;
    /** The last delivery that the chosen replica may have without our knowing. */
    private long inDoubtThrough;

    /** Takes up the choice in {@code path}, if there is one; deliveries up to {@code lastRecovered} may have been sent. */
    ReplicaChoice(Seams seams, Deliveries peers, Path path, long lastRecovered) {
        this.seams = seams;
        this.peers = peers;
        this.path = path;
        this.inDoubtThrough = lastRecovered;
    }

    /** Has {@code send} deliver to one of {@code replicas}, tries the others where that is safe, and returns how many were taken. */
    int deliver(List<Address> replicas, Batch batch, ToIntFunction<Address> send) {
        if (chosen == null) {
            chosen = ChosenReplica.read(seams.disk(), path).orElse(null);
        }
        List<Long> sequences = batch.sequences();
        long since = chosen == null ? 0 : chosen.since();
        if (sequences.get(0) < since) {
            return (int) sequences.stream().filter(sequence -> sequence < since).count();
        }
        PandoException failure = null;
        for (Address replica : inOrderOfPreference(replicas)) {
            try {
                if (choose(replica, batch.header().table(), sequences.get(0))) {
                    return sendToChosen(replica, sequences.get(sequences.size() - 1), send);
                }
            } catch (PandoException e) {
                if (Refusals.canNeverFit(e)) {
                    throw e;
                }
                failure = failure == null ? e : failure;
            }
        }
        throw failure != null
                ? failure
                : new PandoException(
                        ErrorCode.ALL_CONNECTION_TRIES_FAILED,
                        "A delivery may have reached %s, which is no longer in the shard"
                                .formatted(requireNonNull(chosen).replica()));
    }

    private List<Address> inOrderOfPreference(List<Address> replicas) {
        List<Address> ordered = new ArrayList<>(replicas);
        Collections.rotate(ordered, Math.floorMod(seams.scheduler().randomLong(), ordered.size()));
        Address current = chosen == null ? null : chosen.replica();
        ordered.sort(Comparator.comparing((Address replica) -> !replica.equals(current))
                .thenComparing(replica -> !peers.isLocal(replica)));
        return ordered;
    }

    /** Makes a replica the chosen one, unless it might take a delivery that another already has. */
    private boolean choose(Address replica, TableName table, long sequence) {
        if (chosen != null && chosen.replica().equals(replica)) {
            return true;
        }
        Optional<Hash128> log = peers.sharedLog(replica, table);
        if (chosen != null && sequence <= inDoubtThrough && (log.isEmpty() || !log.equals(chosen.sharedLog()))) {
            return false;
        }
        chosen = null;
        ChosenReplica next = new ChosenReplica(replica, log, sequence);
        next.write(seams.disk(), path);
        chosen = next;
        return true;
    }

    private int sendToChosen(Address replica, long last, ToIntFunction<Address> send) {
        long before = inDoubtThrough;
        inDoubtThrough = Math.max(before, last);
        try {
            return send.applyAsInt(replica);
        } catch (PandoException e) {
            if (Refusals.isCertain(e)) {
                inDoubtThrough = before;
            }
            throw e;
        }
    }
}
