package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Runs statements on whole clusters, and this node's share of those that others start. */
public final class OnCluster implements AutoCloseable {
    /** Seconds to wait for the hosts. 0 returns as soon as the task is queued, and a negative number waits for ever. */
    public static final Setting<Long> TIMEOUT =
            Setting.number("distributed_ddl_task_timeout", 180, -Long.MAX_VALUE, Long.MAX_VALUE);

    public static final List<Setting<?>> SETTINGS = List.of(TIMEOUT);

    private final Seams seams;
    private final Dispatcher dispatcher;

    /** Takes the path of the log in ZooKeeper, which is used if the node has a keeper. */
    public OnCluster(Seams seams, String path, ClusterTask.Executor executor) {
        this.seams = seams;
        this.dispatcher = seams.keeper().isPresent()
                ? new LogDispatcher(seams, path, executor)
                : new DirectDispatcher(seams, executor);
    }

    /** Starts taking tasks, once the node's tables are open. */
    public void start() {
        dispatcher.start();
    }

    /** Returns a row for each host, or fails with the first host's error. Hosts that succeeded are not rolled back. */
    public Optional<BlockStream> run(Cluster cluster, String sql, QueryContext context) {
        long seconds = context.get(TIMEOUT);
        ClusterTask task = new ClusterTask(
                Hash128.random(seams.scheduler()), sql, context.database(), context.settings(), cluster.nodes());
        List<HostResult> results =
                dispatcher.dispatch(task, Duration.ofSeconds(seconds < 0 ? Integer.MAX_VALUE : seconds));
        List<Address> succeeded = results.stream()
                .filter(result -> result.status() == 0)
                .map(HostResult::host)
                .toList();
        for (HostResult result : results) {
            if (result.error().isPresent()) {
                throw result.error()
                        .get()
                        .withContext(
                                "The statement succeeded on %s, and failed on %s".formatted(succeeded, result.host()));
            }
        }
        if (seconds == 0) {
            return Optional.empty();
        }
        List<Address> late =
                task.hosts().stream().filter(host -> !succeeded.contains(host)).toList();
        if (!late.isEmpty()) {
            throw new PandoException(
                    ErrorCode.TIMEOUT_EXCEEDED,
                    "%s did not finish within distributed_ddl_task_timeout = %d, and will run the statement when they can"
                            .formatted(late, seconds));
        }
        return Optional.of(rowsOf(results));
    }

    @Override
    public void close() {
        dispatcher.close();
    }

    private static BlockStream rowsOf(List<HostResult> results) {
        List<Field> fields = List.of(
                new Field("host", Types.STRING),
                new Field("port", Types.UINT16),
                new Field("status", Types.INT64),
                new Field("error", Types.STRING),
                new Field("num_hosts_remaining", Types.UINT64),
                new Field("num_hosts_active", Types.UINT64));
        Block.Builder rows = Block.builder(fields);
        for (int i = 0; i < results.size(); i++) {
            HostResult result = results.get(i);
            rows.addRow(
                    result.host().host(),
                    result.host().port(),
                    result.status(),
                    result.reason(),
                    results.size() - i - 1,
                    0);
        }
        return BlockStream.of(fields, List.of(rows.build()));
    }
}
