package dev.pando.internal.cluster;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.execution.QueryControl;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.log.LogClient;
import dev.pando.replicated.internal.log.LogPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts tasks in a log in ZooKeeper, and keeps this node following it. */
final class LogDispatcher implements Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(LogDispatcher.class);

    private final Seams seams;
    private final Keeper keeper;
    private final String path;
    private final BackgroundPool pool;
    private final Job worker;
    private final TaskRunner.Surroundings surroundings;
    private final RollCall rollCall;
    private final Monitor connecting;
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    /** Also cancels the task that is running, which may be waiting for a replica that is down. */
    private final QueryControl lifetime = new QueryControl();

    private volatile Registration route = () -> {};
    private volatile @Nullable Connection connection;

    /** A node that does not listen is no host, and has no runner. */
    private record Connection(TaskLog log, Optional<TaskRunner> runner) {}

    LogDispatcher(Seams seams, String path, Path bookmarkPath, ClusterTask.Executor executor) {
        this.seams = seams;
        this.keeper = seams.keeper().orElseThrow();
        this.path = LogPath.check(path);
        // One thread follows the log while the other runs a task.
        this.pool = new BackgroundPool("cluster-task", 2, seams.scheduler(), seams.clock());
        this.worker = pool.newJob("run cluster tasks", () -> connect().runner().ifPresent(TaskRunner::runNext));
        this.surroundings = new TaskRunner.Surroundings(seams, bookmarkPath, executor, lifetime, worker, warnings::add);
        this.rollCall = new RollCall(seams, () -> connect().log());
        this.connecting = seams.scheduler().newMonitor();
    }

    @Override
    public void start() {
        route = rollCall.serve();
        worker.trigger();
    }

    @Override
    public List<HostReport> dispatch(ClusterTask task, Patience patience) {
        TaskLog log = connect().log();
        log.append(TaskItems.task(task));
        return patience.timeout().isZero() ? List.of() : rollCall.gather(task, log, patience);
    }

    @Override
    public List<QueuedTask> queue() {
        return connect().log().board().tasks();
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public void close() {
        lifetime.cancel();
        route.close();
        worker.close();
        connecting.run(() -> {
            Connection last = connection;
            if (last != null) {
                flushResults(last.log());
                last.log().client().close();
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
            Connection current = connection;
            if (current != null && current.log().client().hasLostHistory()) {
                String warning =
                        "ZooKeeper has lost the ON CLUSTER log at %s; statements that were waiting in it are gone"
                                .formatted(path);
                LOG.warn("{}", warning);
                warnings.add(warning);
                current.log().client().close();
                current = null;
                connection = null;
            }
            if (current == null) {
                current = open();
                connection = current;
                current.log().client().start();
            }
            return current;
        });
    }

    private Connection open() {
        KeeperLog nodes =
                new LogPath(keeper, path).findOrCreate(seams.scheduler(), 0, origin -> new TaskQueue().encode());
        TaskBookmark bookmark = TaskBookmark.read(seams.disk(), surroundings.bookmarkPath(), nodes.incarnation());
        TaskBoard board =
                new TaskBoard(nodes.checkpoints().readLatest(), bookmark.unrecorded(), seams, worker::trigger);
        TaskLog log = new TaskLog(nodes.incarnation(), board, new LogClient<>(nodes, board, seams, pool));
        return new Connection(
                log, seams.transport().localAddress().map(self -> new TaskRunner(surroundings, log, bookmark, self)));
    }

    /** Others may be waiting for them. */
    private void flushResults(TaskLog log) {
        try {
            if (keeper.isConnected()) {
                log.board().rider().ifPresent(log::append);
            }
        } catch (PandoException e) {
            LOG.debug("The results of the last ON CLUSTER statements are recorded at the next start", e);
        }
    }
}
