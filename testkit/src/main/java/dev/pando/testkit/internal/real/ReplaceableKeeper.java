package dev.pando.testkit.internal.real;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Registration;
import dev.pando.replicated.internal.curator.CuratorKeeper;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A real ZooKeeper client that a test can take away, which ends its session, and give back as a new one. */
final class ReplaceableKeeper implements Keeper {
    private final Supplier<CuratorKeeper> newClient;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private volatile @Nullable CuratorKeeper client;
    private volatile boolean isRevoked;

    ReplaceableKeeper(Supplier<CuratorKeeper> newClient) {
        this.newClient = newClient;
    }

    synchronized void connect() {
        if (client == null && !isRevoked) {
            CuratorKeeper started = newClient.get();
            client = started;
            started.onConnectionChange(this::announce);
            if (started.isConnected()) {
                announce();
            }
        }
    }

    synchronized void disconnect() {
        CuratorKeeper old = client;
        if (old != null) {
            client = null;
            announce();
            old.close();
        }
    }

    /** Sends no more requests. The session lasts until {@link #disconnect}. */
    void revoke() {
        isRevoked = true;
    }

    @Override
    public Optional<byte[]> read(String path) {
        return client().read(path);
    }

    @Override
    public Optional<List<String>> children(String path) {
        return client().children(path);
    }

    @Override
    public Optional<List<String>> children(String path, Runnable watcher) {
        return client().children(path, watcher);
    }

    @Override
    public Optional<Refusal> transact(List<Operation> operations) {
        return client().transact(operations);
    }

    @Override
    public Registration onConnectionChange(Runnable listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    @Override
    public boolean isConnected() {
        CuratorKeeper current = client;
        return !isRevoked && current != null && current.isConnected();
    }

    private void announce() {
        // One at a time, as a single client's events come.
        synchronized (listeners) {
            listeners.forEach(Runnable::run);
        }
    }

    private CuratorKeeper client() {
        CuratorKeeper current = client;
        if (current == null || isRevoked) {
            throw new PandoException(ErrorCode.KEEPER_EXCEPTION, "The test has cut this node from ZooKeeper");
        }
        return current;
    }
}
