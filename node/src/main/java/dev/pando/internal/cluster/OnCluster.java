package dev.pando.internal.cluster;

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
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Types;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs statements on whole clusters, and this node's share of those that others start. */
public final class OnCluster implements AutoCloseable {
    /** Seconds to wait for the hosts. 0 returns as soon as the task is queued, and a negative number waits for ever. */
    private static final Setting<Long> TIMEOUT =
            Setting.number("distributed_ddl_task_timeout", 180, -Long.MAX_VALUE, Long.MAX_VALUE);

    private static final Setting<OutputMode> OUTPUT_MODE =
            Setting.choice("distributed_ddl_output_mode", OutputMode.THROW);

    public static final List<Setting<?>> SETTINGS = List.of(TIMEOUT, OUTPUT_MODE);

    private final Seams seams;
    private final Dispatcher dispatcher;

    /** Takes the path of the log in ZooKeeper, which is used if the node has a keeper. */
    public OnCluster(Seams seams, String path, Path dataDirectory, ClusterTask.Executor executor) {
        this.seams = seams;
        this.dispatcher = seams.keeper().isPresent()
                ? new LogDispatcher(seams, path, dataDirectory.resolve("cluster-tasks"), executor)
                : new DirectDispatcher(seams, executor);
    }

    /** Starts taking tasks, once the node's tables are open. */
    public void start() {
        dispatcher.start();
    }

    /** Returns a row for each host, or fails as the output mode has it. Hosts that succeeded are not rolled back. */
    public Optional<BlockStream> run(Cluster cluster, String sql, QueryContext context) {
        long seconds = context.get(TIMEOUT);
        OutputMode mode = context.get(OUTPUT_MODE);
        ClusterTask task = new ClusterTask(
                Hash128.random(seams.scheduler()),
                cluster.name(),
                sql,
                context.database(),
                context.settings(),
                cluster.nodes(),
                seams.transport().localAddress(),
                context.now());
        List<HostReport> reports = dispatcher.dispatch(
                task,
                new Dispatcher.Patience(
                        Duration.ofSeconds(seconds < 0 ? Long.MAX_VALUE : seconds),
                        mode.waitsForAbsentHosts(),
                        context.control()));
        for (HostReport report : reports) {
            if (report.error().isPresent() && mode.throwsOnError()) {
                throw report.error()
                        .get()
                        .withContext("Of the hosts, %s. The error of %s".formatted(describe(reports), report.host()));
            }
        }
        if (mode.throwsOnTimeout()
                && reports.stream()
                        .anyMatch(report ->
                                report.result().isEmpty() && (report.isActive() || mode.waitsForAbsentHosts()))) {
            throw new PandoException(
                    ErrorCode.TIMEOUT_EXCEEDED,
                    "Of the hosts, %s. The statement stays queued for those that have not finished; distributed_ddl_task_timeout is %d"
                            .formatted(describe(reports), seconds));
        }
        return seconds != 0 && mode.hasRows() ? Optional.of(rowsOf(reports, mode)) : Optional.empty();
    }

    /** Returns the tasks that the log remembers, oldest first: none without ZooKeeper. */
    public List<QueuedTask> queue() {
        return dispatcher.queue();
    }

    /** Returns what an operator should know of, since the node was opened. */
    public List<String> warnings() {
        return dispatcher.warnings();
    }

    @Override
    public void close() {
        dispatcher.close();
    }

    private static String describe(List<HostReport> reports) {
        return reports.stream().map(HostReport::toString).collect(Collectors.joining(", "));
    }

    /** As in ClickHouse, the hosts that have finished come first, and count the remaining ones down. */
    private static BlockStream rowsOf(List<HostReport> reports, OutputMode mode) {
        List<Field> fields = List.of(
                new Field("host", Types.STRING),
                new Field("port", Types.UINT16),
                new Field("status", mode.hasNulls() ? new NullableType(Types.INT64) : Types.INT64),
                new Field("error", mode.hasNulls() ? new NullableType(Types.STRING) : Types.STRING),
                new Field("num_hosts_remaining", Types.UINT64),
                new Field("num_hosts_active", Types.UINT64));
        Block.Builder rows = Block.builder(fields);
        long active = reports.stream().filter(HostReport::isActive).count();
        int remaining = reports.size();
        for (HostReport report : reports.stream()
                .sorted(Comparator.comparing(each -> each.result().isEmpty()))
                .toList()) {
            remaining -= report.result().isPresent() ? 1 : 0;
            rows.addRow(
                    report.host().host(),
                    report.host().port(),
                    report.result().map(HostResult::status).orElse(null),
                    report.result()
                            .map(result -> result.error()
                                    .map(PandoException::getMessage)
                                    .orElse(""))
                            .orElse(null),
                    remaining,
                    active);
        }
        return BlockStream.of(fields, List.of(rows.build()));
    }
}
