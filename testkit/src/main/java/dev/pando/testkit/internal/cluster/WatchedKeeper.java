package dev.pando.testkit.internal.cluster;

import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Registration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** A node's keeper under the node's mishaps. It also knows whether news from ZooKeeper is still on its way. */
final class WatchedKeeper implements Keeper {
    private final Keeper wrapped;
    private final Conditions conditions;
    private final Mishaps.Channel channel;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    /** The watches that have not fired, each with the children that its owner saw, once it has seen them. */
    private final Map<Watch, Optional<List<String>>> watches = Collections.synchronizedMap(new LinkedHashMap<>());

    private volatile boolean wasToldOfConnection;

    /** Equal when their watchers are, so that setting one twice still runs it once. */
    private record Watch(WatchedKeeper keeper, String path, Runnable watcher) implements Runnable {
        @Override
        public void run() {
            watcher.run();
            keeper.watches.remove(this);
            keeper.conditions.noteProgress();
        }
    }

    WatchedKeeper(Keeper wrapped, Conditions conditions, Mishaps.Channel channel) {
        this.wrapped = wrapped;
        this.conditions = conditions;
        this.channel = channel;
        wrapped.onConnectionChange(this::announce);
        if (wrapped.isConnected()) {
            wasToldOfConnection = true;
        }
    }

    boolean wasToldOfConnection() {
        return wasToldOfConnection;
    }

    /** Describes what ZooKeeper has yet to tell the node, if it is to be connected. */
    Optional<String> newsOnItsWay() {
        if (!wasToldOfConnection || !wrapped.isConnected()) {
            return Optional.of("is not connected to ZooKeeper");
        }
        Map<Watch, Optional<List<String>>> seen;
        synchronized (watches) {
            seen = new LinkedHashMap<>(watches);
        }
        try {
            return seen.entrySet().stream()
                    .filter(watch -> !wrapped.children(watch.getKey().path()).equals(watch.getValue()))
                    .findFirst()
                    .map(watch ->
                            "has not heard of a change to " + watch.getKey().path());
        } catch (PandoException e) {
            return Optional.of("cannot ask ZooKeeper: " + e.reason());
        }
    }

    @Override
    public Optional<byte[]> read(String path) {
        return send(() -> wrapped.read(path));
    }

    @Override
    public Optional<List<String>> children(String path) {
        return send(() -> wrapped.children(path));
    }

    @Override
    public Optional<List<String>> children(String path, Runnable watcher) {
        Watch watch = new Watch(this, path, watcher);
        // Noted first, because it may fire before the call returns.
        watches.put(watch, Optional.empty());
        Optional<List<String>> children = Optional.empty();
        try {
            children = send(() -> wrapped.children(path, watch));
            return children;
        } finally {
            if (children.isPresent()) {
                watches.replace(watch, children);
            } else {
                watches.remove(watch);
            }
        }
    }

    @Override
    public Optional<Refusal> transact(List<Operation> operations) {
        boolean isAppend = operations.stream()
                .anyMatch(step -> step instanceof Create && step.path().contains("/entries/"));
        return channel.send(
                isAppend ? Optional.of(Mishaps.Request.LOG_APPEND) : Optional.empty(),
                () -> wrapped.transact(operations),
                refusal -> {});
    }

    @Override
    public Registration onConnectionChange(Runnable listener) {
        // An object of its own, so that closing removes this registration and no other.
        Runnable entry = () -> listener.run();
        listeners.add(entry);
        return () -> listeners.remove(entry);
    }

    @Override
    public boolean isConnected() {
        return wrapped.isConnected();
    }

    private <T> T send(Supplier<T> call) {
        return channel.send(Optional.empty(), call, reply -> {});
    }

    private void announce() {
        wasToldOfConnection = false;
        boolean isConnected = wrapped.isConnected();
        watches.clear();
        listeners.forEach(Runnable::run);
        wasToldOfConnection = isConnected;
        conditions.noteProgress();
    }
}
