package dev.pando.mergetree.internal.merge;

import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.expiry.Outlook;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.store.PartStore;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds the parts that a TTL has something to do in, and knows when the next will. It reads a part's TTL columns once,
 * and again when its time has come. One job uses it.
 */
final class ExpiryWatch {
    private final TableRuntime runtime;
    private final Map<Hash128, Outlook> outlooks = new HashMap<>();

    /** When each partition may be rewritten for a TTL again. Parts that go whole cost nothing, and do not wait. */
    private final Map<String, Double> restingUntil = new HashMap<>();

    private long schemaVersion = -1;
    private double nextLook;

    ExpiryWatch(TableRuntime runtime) {
        this.runtime = runtime;
    }

    /** Returns the time by which a merge that starts now judges TTLs, unless those are stopped. */
    static Optional<Instant> time(TableRuntime runtime) {
        return runtime.mayExpire() ? Optional.of(runtime.seams().clock().now()) : Optional.empty();
    }

    /** Returns a part to rewrite now, among those that {@code mayTry} accepts. */
    Optional<CommittedPart> findDue(Predicate<CommittedPart> mayTry) {
        try (PartStore.Snapshot snapshot = runtime.store().snapshot()) {
            SchemaHistory schemas = snapshot.view().state().schemas();
            List<CommittedPart> parts = snapshot.view().served().all();
            forgetAllBut(parts, schemas.current().version());
            nextLook = Double.POSITIVE_INFINITY;
            for (CommittedPart part : parts) {
                if (runtime.mayRewrite() && mayTry.test(part) && isDue(part, schemas)) {
                    return Optional.of(part);
                }
            }
            return Optional.empty();
        }
    }

    /** Returns how long after the last {@link #findDue} that found nothing another may find something. */
    Optional<Duration> untilNextLook() {
        return Double.isInfinite(nextLook)
                ? Optional.empty()
                : Optional.of(Duration.ofSeconds((long) Math.ceil(nextLook - seconds())));
    }

    void onRewritten(CommittedPart part) {
        Outlook outlook = outlooks.get(part.id());
        if (outlook == null || outlook.allDeleted() > seconds()) {
            Duration rest = runtime.store()
                    .view()
                    .state()
                    .definition()
                    .settings()
                    .get(MergeTreeSettings.MERGE_WITH_TTL_TIMEOUT);
            restingUntil.put(part.partitionId(), seconds() + Math.max(1, rest.toSeconds()));
        }
    }

    private boolean isDue(CommittedPart part, SchemaHistory schemas) {
        Outlook outlook = outlooks.get(part.id());
        // What was foreseen may have become nothing to do, such as a value that is its default already.
        if (outlook == null || (dueAt(part, outlook, schemas) <= seconds() && outlook.allDeleted() > seconds())) {
            outlook = read(part, schemas);
            outlooks.put(part.id(), outlook);
        }
        double dueAt = dueAt(part, outlook, schemas);
        nextLook = Math.min(nextLook, dueAt);
        return dueAt <= seconds();
    }

    private Outlook read(CommittedPart part, SchemaHistory schemas) {
        try {
            return runtime.operations()
                    .outlook(part, schemas, runtime.seams().clock().now());
        } catch (PandoException unreadable) {
            // The rewrite fails in the same way, is reported, and leaves the other parts their turn.
            return new Outlook(seconds(), Double.POSITIVE_INFINITY);
        }
    }

    private double dueAt(CommittedPart part, Outlook outlook, SchemaHistory schemas) {
        return schemas.current().settings().get(MergeTreeSettings.TTL_ONLY_DROP_PARTS)
                ? outlook.allDeleted()
                : Math.min(
                        outlook.allDeleted(),
                        Math.max(outlook.firstChange(), restingUntil.getOrDefault(part.partitionId(), 0.0)));
    }

    private void forgetAllBut(List<CommittedPart> parts, long version) {
        outlooks.keySet()
                .retainAll(
                        version == schemaVersion
                                ? parts.stream().map(CommittedPart::id).collect(Collectors.toSet())
                                : Set.of());
        restingUntil.values().removeIf(end -> version != schemaVersion || end <= seconds());
        schemaVersion = version;
    }

    private double seconds() {
        return (double) runtime.seams().clock().now().getEpochSecond();
    }
}
