package dev.pando.replicated.internal.curator;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkClock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Registration;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.state.ConnectionStateListener;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.ZooKeeper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Curator client, through which each request is sent once and awaited for a bounded time. */
final class CuratorConnection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CuratorConnection.class);

    private final CuratorClient client;
    private final Duration operationTimeout;
    private final SessionTraces traces = new SessionTraces();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final CountDownLatch firstConnection = new CountDownLatch(1);
    private final CuratorFramework curator;
    private final ConnectionStateListener stateListener = (ignored, state) -> connectionChanged();

    /** Until then a missing connection is taken to be on its way. Afterwards it is an outage. */
    private final Deadline firstConnectionDeadline;

    private volatile boolean closed;

    CuratorConnection(CuratorClient client, Duration operationTimeout) {
        this.client = client;
        this.curator = client.curator();
        this.operationTimeout = operationTimeout;
        curator.getConnectionStateListenable().addListener(stateListener);
        if (curator.getZookeeperClient().isConnected()) {
            firstConnection.countDown();
        }
        this.firstConnectionDeadline = new JdkClock().deadline(operationTimeout);
    }

    /** Starts one of ZooKeeper's asynchronous calls, whose callback completes {@code reply}. */
    interface Request<T> {
        void send(ZooKeeper handle, CompletableFuture<T> reply);
    }

    /** Sends a request and returns its reply. Any failure here is KEEPER_EXCEPTION, as the outcome is unknown. */
    <T> T send(String action, Request<T> request) {
        try {
            firstConnection.await(firstConnectionDeadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
            if (!isConnected()) {
                throw failure(action, closed ? "the client is closed" : "there is no connection", null);
            }
            CompletableFuture<T> reply = new CompletableFuture<>();
            request.send(handle(action), reply);
            return reply.get(operationTimeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw failure(action, "the thread was interrupted", interrupt);
        } catch (TimeoutException silence) {
            throw failure(action, "no reply in %d ms".formatted(operationTimeout.toMillis()), silence);
        } catch (ExecutionException failure) {
            throw failure(action, failure.toString(), failure);
        }
    }

    private ZooKeeper handle(String action) {
        try {
            return requireNonNull(curator.getZookeeperClient().getZooKeeper());
        } catch (Exception unavailable) {
            throw failure(action, unavailable.toString(), unavailable);
        }
    }

    PandoException failure(String action, Code code) {
        String why = switch (code) {
            case NOAUTH ->
                "access is denied to %s (NOAUTH). Give it the identity with which the nodes were created"
                        .formatted(client.credentials());
            case INVALIDACL -> "the ACL is not valid for %s (INVALIDACL)".formatted(client.credentials());
            default -> code.name();
        };
        return failure(action, why, null);
    }

    private PandoException failure(String action, String why, @Nullable Throwable cause) {
        return new PandoException(
                ErrorCode.KEEPER_EXCEPTION,
                "Cannot %s in ZooKeeper at %s: %s".formatted(action, client.servers(), why),
                cause);
    }

    SessionTraces traces() {
        return traces;
    }

    boolean isConnected() {
        return !closed && curator.getZookeeperClient().isConnected();
    }

    Registration onChange(Runnable listener) {
        // An object of its own, so that closing removes this registration and no other.
        Runnable entry = () -> listener.run();
        listeners.add(entry);
        return () -> listeners.remove(entry);
    }

    private void connectionChanged() {
        firstConnection.countDown();
        for (Runnable listener : listeners) {
            try {
                listener.run();
            } catch (RuntimeException failure) {
                LOG.warn("A listener to the ZooKeeper connection failed", failure);
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        firstConnection.countDown();
        curator.getConnectionStateListenable().removeListener(stateListener);
        client.release(traces);
    }
}
