package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryControl;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.log.LogClient;
import dev.pando.replicated.internal.log.LogPath;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts tasks in a log in ZooKeeper, and runs those that name this node, in order. Results go in the same log, so a node
 * keeps nothing on disk: at start it reads the log, and runs whatever has no result from it.
 */
final class LogDispatcher implements Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(LogDispatcher.class);
    /** How long a replica holds later tasks back for another replica that has claimed this one. */
    private static final Duration CLAIM_PATIENCE = Duration.ofMinutes(3);

    private final Seams seams;
    private final Keeper keeper;
    private final String path;
    private final ClusterTask.Executor executor;
    private final BackgroundPool pool;
    private final Job worker;
    private final Monitor connecting;
    private @Nullable Connection connection;

    /** Also cancels the task that is running, which may be waiting for a replica that is down. */
    private final QueryControl lifetime = new QueryControl();

    /** One incarnation of the log. The rest is the worker's alone. */
    private static final class Connection {
        private final TaskBoard board;
        private final LogClient<Optional<TaskBoard.Progress>> client;
        /** Tasks that this node has run, whose results may not be in the log yet. */
        private final Set<Hash128> done = new HashSet<>();

        private final Map<Hash128, Deadline> patience = new HashMap<>();
        private boolean isCaughtUp;

        private Connection(TaskBoard board, LogClient<Optional<TaskBoard.Progress>> client) {
            this.board = board;
            this.client = client;
        }
    }

    LogDispatcher(Seams seams, String path, ClusterTask.Executor executor) {
        this.seams = seams;
        this.keeper = seams.keeper().orElseThrow();
        this.path = LogPath.check(path);
        this.executor = executor;
        // One thread follows the log while the other runs a task.
        this.pool = new BackgroundPool("cluster-task", 2, seams.scheduler(), seams.clock());
        this.worker = pool.newJob("run cluster tasks", this::runNext);
        this.connecting = seams.scheduler().newMonitor();
    }

    @Override
    public void start() {
        worker.trigger();
    }

    @Override
    public List<HostResult> dispatch(ClusterTask task, Duration timeout) {
        Connection current = connect();
        TaskBoard.Progress progress =
                current.client.submit(TaskBoard.taskItem(task)).await().orElseThrow();
        return timeout.isZero()
                ? List.of()
                : current.board.await(
                        progress, current.client::isStopped, seams.clock().deadline(timeout));
    }

    @Override
    public void close() {
        lifetime.cancel();
        worker.close();
        connecting.run(() -> {
            if (connection != null) {
                flushResults(connection);
                disconnect(connection);
            }
        });
        pool.close();
    }

    /** Returns the connection, after making a new one if there is none or ZooKeeper has lost the log. */
    private Connection connect() {
        return connecting.call(() -> {
            if (lifetime.isCancelled()) {
                throw new PandoException(ErrorCode.ABORTED, "The node is closed");
            }
            if (connection != null && connection.client.hasLostHistory()) {
                LOG.warn("ZooKeeper has lost the ON CLUSTER log at {}; tasks that were waiting in it are gone", path);
                disconnect(connection);
                connection = null;
            }
            if (connection == null) {
                KeeperLog log = new LogPath(keeper, path)
                        .findOrCreate(seams.scheduler(), 0, origin -> TaskBoard.encode(List.of()));
                TaskBoard board = new TaskBoard(
                        log.checkpoints().readLatest(), seams.scheduler().newMonitor(), worker::trigger);
                connection = new Connection(board, new LogClient<>(log, board, seams, pool));
                connection.client.start();
            }
            return connection;
        });
    }

    private static void disconnect(Connection old) {
        old.client.close();
        old.board.wakeWaiters();
    }

    /** A task whose result is not in the log would be run again at the next start. */
    private void flushResults(Connection current) {
        try {
            if (keeper.isConnected()
                    && ownTasks(current).stream()
                            .anyMatch(progress ->
                                    current.done.contains(progress.task().id()))) {
                current.client.submit(TaskBoard.barrierItem()).await();
            }
        } catch (PandoException e) {
            LOG.warn("Cannot record the last ON CLUSTER task; it will run again at the next start", e);
        }
    }

    private List<TaskBoard.Progress> ownTasks(Connection current) {
        return seams.transport().localAddress().map(current.board::tasksFor).orElse(List.of());
    }

    private void runNext() {
        Connection current = connect();
        List<TaskBoard.Progress> tasks = ownTasks(current);
        current.done.retainAll(
                tasks.stream().map(progress -> progress.task().id()).collect(Collectors.toSet()));
        Optional<TaskBoard.Progress> next = tasks.stream()
                .filter(progress -> !current.done.contains(progress.task().id()))
                .findFirst();
        if (next.isEmpty()) {
            return;
        }
        if (!current.isCaughtUp) {
            // The result of an earlier run may be further on in the log.
            current.client.submit(TaskBoard.barrierItem()).await();
            current.isCaughtUp = true;
            worker.trigger();
            return;
        }
        ClusterTask task = next.get().task();
        Address self = seams.transport().localAddress().orElseThrow();
        List<Address> names = task.hosts().stream().filter(self::isSameAs).toList();
        run(next.get(), names.get(0), current).ifPresent(result -> {
            current.done.add(task.id());
            current.patience.remove(task.id());
            names.forEach(name -> current.client.submit(
                    TaskBoard.resultItem(task, new HostResult(name, result.status(), result.reason()))));
            worker.trigger();
        });
    }

    /** Returns the task's result here, or nothing while another replica is running it for this one. */
    private Optional<HostResult> run(TaskBoard.Progress progress, Address self, Connection current) {
        ClusterTask task = progress.task();
        Optional<ReplicatedTable> table;
        try {
            table = executor.replicatedTableOf(task);
        } catch (PandoException e) {
            return Optional.of(HostResult.failed(self, e));
        }
        String tablePath = table.map(ReplicatedTable::zooKeeperPath).orElse(null);
        if (tablePath != null && current.board.claimant(progress, tablePath).isEmpty()) {
            current.client.submit(TaskBoard.claimItem(task, tablePath, self)).await();
        }
        Address claimant = tablePath == null
                ? self
                : current.board.claimant(progress, tablePath).orElse(self);
        if (claimant.equals(self)) {
            return Optional.of(HostResult.of(self, () -> executor.execute(task, lifetime.newChild())));
        }
        Optional<HostResult> theirs = current.board.result(progress, claimant);
        if (theirs.isPresent()) {
            return Optional.of(theirs.get()
                    .error()
                    .map(error -> HostResult.failed(self, error))
                    .orElseGet(() -> HostResult.of(self, table.orElseThrow()::pullLog)));
        }
        Deadline deadline =
                current.patience.computeIfAbsent(task.id(), id -> seams.clock().deadline(CLAIM_PATIENCE));
        if (deadline.hasPassed()) {
            return Optional.of(HostResult.failed(
                    self,
                    new PandoException(
                            ErrorCode.TIMEOUT_EXCEEDED,
                            claimant + " runs the statement for this replica, and has not finished")));
        }
        worker.triggerAfter(deadline.remaining());
        return Optional.empty();
    }
}
