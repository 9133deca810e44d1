package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.replicated.internal.exchange.PartExchange;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.SharedState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets the parts that a replica lacks. It makes a merged or mutated part from its own sources, which spares the network,
 * and fetches the rest. Either way the files are staged, checked against the log's checksum, and then moved into place.
 */
final class PartObtainer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PartObtainer.class);

    private final TableRuntime runtime;
    private final ReplicaIdentity identity;
    private final Inventory inventory;
    private final PartExchange exchange;
    private final Disk disk;
    private final Path staging;
    private final Job fetcher;
    private final Job rebuilder;
    /** Parts whose rebuild failed or gave other bytes. */
    private final Set<Hash128> mustFetch = ConcurrentHashMap.newKeySet();

    private volatile boolean fetchesStopped;

    PartObtainer(
            TableRuntime runtime,
            ReplicaIdentity identity,
            Inventory inventory,
            PartExchange exchange,
            BackgroundPool fetchPool) {
        this.runtime = runtime;
        this.identity = identity;
        this.inventory = inventory;
        this.exchange = exchange;
        this.disk = runtime.seams().disk();
        this.staging = runtime.environment().directory().resolve("staging");
        disk.list(staging).forEach(name -> disk.delete(staging.resolve(name)));
        this.fetcher = fetchPool.newJob("fetch parts", this::fetchAll);
        this.rebuilder = runtime.pool().newJob("rebuild parts", this::rebuildOne);
    }

    void trigger() {
        fetcher.trigger();
        rebuilder.trigger();
    }

    boolean areFetchesStopped() {
        return fetchesStopped;
    }

    void setFetchesStopped(boolean stopped) {
        fetchesStopped = stopped;
        trigger();
    }

    List<Inventory.Step> plan() {
        return inventory.plan(id -> !mustFetch.contains(id));
    }

    Optional<PandoException> lastFailure() {
        return fetcher.lastFailure();
    }

    @Override
    public void close() {
        fetcher.close();
        rebuilder.close();
    }

    private void rebuildOne() {
        if (!runtime.mayRewrite()) {
            return;
        }
        plan().stream().filter(step -> step.recipe().isPresent()).findFirst().ifPresent(step -> {
            try {
                rebuild(step.part(), step.recipe().orElseThrow());
            } catch (RuntimeException e) {
                if (PandoException.from(e).code() != ErrorCode.ABORTED) {
                    LOG.warn("Cannot rebuild {} of {}; fetching it instead", step.part(), runtime.name(), e);
                    mustFetch.add(step.part().id());
                }
            }
            trigger();
        });
    }

    private void rebuild(CommittedPart part, Recipe recipe) {
        try (PartStore.Snapshot snapshot = runtime.store().snapshot()) {
            if (!recipe.sources().stream().allMatch(source -> snapshot.holds(source.id()))) {
                return;
            }
            install(part, directory -> {
                Optional<WrittenPart> result = runtime.operations()
                        .rewrite(
                                recipe,
                                snapshot.view().state().schemas(),
                                new PartOperations.Target(part.id(), directory),
                                new Workers(runtime.seams().scheduler(), 1),
                                () -> !runtime.mayRewrite() || !inventory.wants(part.id()));
                if (!result.equals(Optional.of(part.files()))) {
                    throw new PandoException(
                            ErrorCode.CHECKSUM_DOESNT_MATCH,
                            "The result is %s, but the log has %s".formatted(result, part.files()));
                }
            });
        }
    }

    /** Tries every part, so that one which nobody can give holds up no other, and then fails if any did. */
    private void fetchAll() {
        mustFetch.removeIf(id -> !inventory.wants(id));
        Map<String, PandoException> unreachable = new HashMap<>();
        PandoException failure = null;
        for (Inventory.Step step : plan()) {
            try {
                if (step.recipe().isEmpty() && !isCancelled(step.part())) {
                    fetchFromAnyPeer(step.part(), unreachable);
                }
            } catch (PandoException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private void fetchFromAnyPeer(CommittedPart part, Map<String, PandoException> unreachable) {
        List<String> reasons = new ArrayList<>();
        for (Member peer : peersToAsk(part)) {
            PandoException failure = unreachable.get(peer.name());
            if (failure == null) {
                try {
                    fetch(part, peer);
                    return;
                } catch (PandoException e) {
                    failure = e;
                }
            }
            if (isCancelled(part)) {
                return;
            }
            if (isAboutPeer(failure.code())) {
                unreachable.put(peer.name(), failure);
            }
            reasons.add(peer.name() + ": " + failure.reason());
        }
        // A peer deletes a part once it has replaced it; the log then brings the successor to fetch instead.
        if (!isCancelled(part)
                && inventory.state().table().parts().find(part.partName()).isPresent()) {
            throw new PandoException(
                    ErrorCode.NO_REPLICA_HAS_PART,
                    "No replica of %s can give part %s %s".formatted(runtime.name(), part, reasons));
        }
    }

    /** Returns the other members, holders first. The rest may have the part without having reported it yet. */
    private List<Member> peersToAsk(CommittedPart part) {
        SharedState state = inventory.state();
        Set<String> holders = state.holdings().knows(part.id())
                ? state.holdings().of(part.id()).holders()
                : Set.of();
        return state.members().minus(identity.name()).values().stream()
                .sorted(Comparator.comparing(member -> !holders.contains(member.name())))
                .toList();
    }

    private static boolean isAboutPeer(ErrorCode code) {
        return code == ErrorCode.ALL_CONNECTION_TRIES_FAILED
                || code == ErrorCode.NETWORK_ERROR
                || code == ErrorCode.SOCKET_TIMEOUT;
    }

    private void fetch(CommittedPart part, Member peer) {
        install(part, directory -> {
            disk.createDirectory(directory);
            exchange.fetch(
                    identity.source(peer.name()), peer.address(), part.files(), directory, () -> isCancelled(part));
            runtime.operations().verify(part.files(), directory);
        });
    }

    private boolean isCancelled(CommittedPart part) {
        return fetchesStopped || runtime.store().isClosed() || !inventory.wants(part.id());
    }

    /** Has {@code produce} create a directory with the part's synced files, and makes that the part's own. */
    private void install(CommittedPart part, Consumer<Path> produce) {
        DurableFiles.createDirectories(disk, staging);
        Path staged =
                staging.resolve(Hash128.random(runtime.seams().scheduler()).toString());
        try {
            produce.accept(staged);
            inventory.addIfWanted(part.id(), () -> {
                Path directory = runtime.store().directory(part.id());
                disk.delete(directory);
                disk.rename(staged, directory);
                disk.syncDirectory(PartStore.partsDirectory(runtime.environment()));
            });
        } finally {
            disk.delete(staged);
        }
    }
}
