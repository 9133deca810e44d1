package dev.pando.replicated.internal.curator;

import dev.pando.core.internal.seam.Keeper;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;

/** The ephemeral nodes and the watches that a node may have in a session. Any thread may use it. */
final class SessionTraces {
    private final Set<String> ephemeralNodes = ConcurrentHashMap.newKeySet();
    private final Set<Watch> watches = ConcurrentHashMap.newKeySet();

    /** Equal when their paths and actions are, so ZooKeeper registers the same action on a node only once. */
    record Watch(String path, Runnable action, SessionTraces owner) implements Watcher {
        @Override
        public void process(WatchedEvent event) {
            // ZooKeeper also tells every watcher about the connection, without using the watch up.
            if (event.getType() != Watcher.Event.EventType.None) {
                owner.forget(this);
                action.run();
            }
        }
    }

    Watch watch(String path, Runnable action) {
        Watch watch = new Watch(path, action, this);
        watches.add(watch);
        return watch;
    }

    void forget(Watch watch) {
        watches.remove(watch);
    }

    /** Runs a transaction, and keeps track of its ephemeral nodes. If it throws, they may exist. */
    Optional<Keeper.Refusal> track(
            List<Keeper.Operation> operations,
            UnaryOperator<String> absolute,
            Supplier<Optional<Keeper.Refusal>> transaction) {
        List<String> added = new ArrayList<>();
        List<String> deleted = new ArrayList<>();
        for (Keeper.Operation operation : operations) {
            if (operation instanceof Keeper.Delete) {
                deleted.add(absolute.apply(operation.path()));
            } else if (operation instanceof Keeper.Create create && create.ephemeral()) {
                String path = absolute.apply(create.path());
                if (ephemeralNodes.add(path)) {
                    added.add(path);
                }
            }
        }
        Optional<Keeper.Refusal> refusal = transaction.get();
        (refusal.isPresent() ? added : deleted).forEach(ephemeralNodes::remove);
        return refusal;
    }

    List<String> ephemeralNodes() {
        return List.copyOf(ephemeralNodes);
    }

    List<Watch> watches() {
        return List.copyOf(watches);
    }
}
