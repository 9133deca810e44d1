package dev.pando.replicated.internal.curator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Registration;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.common.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Keeper} on a real ZooKeeper.
 *
 * <p>It connects in the background. For one operation timeout after it is made, calls wait for the first connection.
 * After that, or once there has been a connection, a call without one fails at once.
 */
public final class CuratorKeeper implements Keeper, AutoCloseable {
    /** What the protocol adds to each operation's path and data, at most. */
    private static final int OPERATION_OVERHEAD_BYTES = 64;

    private static final int SERVER_LIMIT_BYTES = 1_048_575;
    private static final int ANY_VERSION = -1;

    private final CuratorClient client;
    private final CuratorConnection connection;

    /** The chroot or namespace, or an empty string. */
    private final String root;

    /** Cleared whenever the connection changes, since the server may have lost its data. */
    private final AtomicBoolean rootExists = new AtomicBoolean();

    private CuratorKeeper(CuratorClient client, Duration operationTimeout) {
        this.client = client;
        this.root = client.root();
        this.connection = new CuratorConnection(client, operationTimeout);
        connection.onChange(() -> rootExists.set(false));
    }

    /** Starts to connect with no identity. */
    public CuratorKeeper(String connectString, Duration sessionTimeout, Duration operationTimeout) {
        this(connectString, Optional.empty(), sessionTimeout, operationTimeout);
    }

    /**
     * Starts to connect, and returns without waiting.
     *
     * @param connectString such as {@code zk1:2181,zk2:2181/pando}; a missing chroot is created
     * @param identity if present, the only one that may read or change the nodes that this keeper creates
     */
    public CuratorKeeper(
            String connectString,
            Optional<DigestIdentity> identity,
            Duration sessionTimeout,
            Duration operationTimeout) {
        this(
                new OwnClient(
                        connectString.split("/", 2)[0],
                        chrootOf(connectString),
                        identity,
                        sessionTimeout,
                        operationTimeout),
                operationTimeout);
    }

    /** Uses the session, the namespace and the ACL provider of a started client, which stays the caller's to close. */
    public static CuratorKeeper borrowing(CuratorFramework curator, Duration operationTimeout) {
        return new CuratorKeeper(new BorrowedClient(curator), operationTimeout);
    }

    private static String chrootOf(String connectString) {
        int slash = connectString.indexOf('/');
        String chroot = slash < 0 ? "/" : validated(connectString.substring(slash));
        return chroot.equals("/") ? "" : chroot;
    }

    @Override
    public Optional<byte[]> read(String path) {
        String absolute = absolute(path);
        return lookUp(
                "read " + absolute,
                (handle, reply) -> handle.getData(
                        absolute,
                        /* watch= */ false,
                        (code, ignored, context, data, stat) ->
                                reply.complete(new Reply<>(Code.get(code), data == null ? new byte[0] : data)),
                        null));
    }

    @Override
    public Optional<List<String>> children(String path) {
        return list(path, null);
    }

    @Override
    public Optional<List<String>> children(String path, Runnable watcher) {
        SessionTraces.Watch watch = connection.traces().watch(absolute(path), watcher);
        Optional<List<String>> names = list(path, watch);
        if (names.isEmpty()) {
            connection.traces().forget(watch);
        }
        return names;
    }

    private Optional<List<String>> list(String path, @Nullable Watcher watcher) {
        String absolute = absolute(path);
        Optional<List<String>> names = lookUp(
                "list " + absolute,
                (handle, reply) -> handle.getChildren(
                        absolute,
                        watcher,
                        (code, ignored, context, children) -> reply.complete(new Reply<>(Code.get(code), children)),
                        null));
        return names.map(unsorted -> unsorted.stream().sorted().toList());
    }

    private <T> Optional<T> lookUp(String action, CuratorConnection.Request<Reply<T>> request) {
        createRoot();
        return ask(action, request);
    }

    private <T> Optional<T> ask(String action, CuratorConnection.Request<Reply<T>> request) {
        Reply<T> reply = connection.send(action, request);
        return switch (reply.code()) {
            case OK -> Optional.of(requireNonNull(reply.value()));
            case NONODE -> Optional.empty();
            default -> throw connection.failure(action, reply.code());
        };
    }

    @Override
    public Optional<Refusal> transact(List<Operation> operations) {
        if (operations.isEmpty()) {
            return Optional.empty();
        }
        requireWithinLimit(operations);
        List<Op> requests = operations.stream()
                .map(operation -> request(operation, absolute(operation.path())))
                .toList();
        createRoot();
        return connection.traces().track(operations, this::absolute, () -> commit(requests));
    }

    private Optional<Refusal> commit(List<Op> requests) {
        String action = "change " + requests.get(0).getPath();
        Reply<List<OpResult>> reply = connection.send(
                action,
                (handle, future) -> handle.multi(
                        requests,
                        (code, ignored, context, results) -> future.complete(new Reply<>(Code.get(code), results)),
                        null));
        return switch (reply.code()) {
            case OK -> Optional.empty();
            case NONODE -> Optional.of(new Refusal(firstRefused(reply), Reason.NO_NODE));
            case NODEEXISTS -> Optional.of(new Refusal(firstRefused(reply), Reason.NODE_EXISTS));
            case NOTEMPTY -> Optional.of(new Refusal(firstRefused(reply), Reason.NOT_EMPTY));
            case BADARGUMENTS, NOCHILDRENFOREPHEMERALS ->
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS, "ZooKeeper refuses to %s: %s".formatted(action, reply.code()));
            default -> throw connection.failure(action, reply.code());
        };
    }

    /** In a refused transaction every result is an error; those before the culprit have the code OK. */
    private static int firstRefused(Reply<List<OpResult>> reply) {
        List<OpResult> results = requireNonNull(reply.value());
        return IntStream.range(0, results.size())
                .filter(index -> results.get(index) instanceof OpResult.ErrorResult error
                        && error.getErr() == reply.code().intValue())
                .findFirst()
                .orElseThrow();
    }

    private Op request(Operation operation, String absolute) {
        if (operation instanceof Create create) {
            CreateMode mode = create.ephemeral() ? CreateMode.EPHEMERAL : CreateMode.PERSISTENT;
            return Op.create(absolute, create.data(), client.aclOf(absolute, mode), mode);
        }
        return operation instanceof Delete ? Op.delete(absolute, ANY_VERSION) : Op.check(absolute, ANY_VERSION);
    }

    private void requireWithinLimit(List<Operation> operations) {
        long bytes = 0;
        for (Operation operation : operations) {
            bytes += operation.path().getBytes(UTF_8).length;
            bytes += operation instanceof Create create ? create.data().length : 0;
        }
        long overhead = (long) operations.size() * (OPERATION_OVERHEAD_BYTES + root.getBytes(UTF_8).length);
        if (bytes > MAX_REQUEST_BYTES || bytes + overhead > SERVER_LIMIT_BYTES) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "A ZooKeeper transaction of %d operations and %d bytes is too large: a request holds %d bytes"
                            .formatted(operations.size(), bytes, MAX_REQUEST_BYTES));
        }
    }

    private void createRoot() {
        if (!root.isEmpty() && !rootExists.get()) {
            createWithParents(root);
            rootExists.set(true);
        }
    }

    /** Looks before it creates, because this client may have no right to create the nodes above its root. */
    private void createWithParents(String absolute) {
        if (!absolute.isEmpty() && !exists(absolute)) {
            createWithParents(absolute.substring(0, absolute.lastIndexOf('/')));
            commit(List.of(request(Create.empty(absolute), absolute)));
        }
    }

    private boolean exists(String absolute) {
        Optional<Boolean> found = ask(
                "find " + absolute,
                (handle, reply) -> handle.exists(
                        absolute,
                        /* watch= */ false,
                        (code, ignored, context, stat) -> reply.complete(new Reply<>(Code.get(code), true)),
                        null));
        return found.isPresent();
    }

    private String absolute(String path) {
        return validated(path).equals("/") && !root.isEmpty() ? root : root + path;
    }

    private static String validated(String path) {
        try {
            PathUtils.validatePath(path);
            return path;
        } catch (IllegalArgumentException invalid) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "'%s' is not a ZooKeeper path: %s".formatted(path, invalid.getMessage()),
                    invalid);
        }
    }

    @Override
    public Registration onConnectionChange(Runnable listener) {
        return connection.onChange(listener);
    }

    @Override
    public boolean isConnected() {
        return connection.isConnected();
    }

    /** Removes the ephemeral nodes. A client of Pando's own ends, with its session and its threads. */
    @Override
    public void close() {
        connection.close();
    }

    private record Reply<T>(Code code, @Nullable T value) {}
}
