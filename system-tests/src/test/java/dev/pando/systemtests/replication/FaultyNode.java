package dev.pando.systemtests.replication;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.Shard;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.jdk.JdkClock;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.seam.Transport;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.configuration.SettingsBuilder;
import dev.pando.internal.http.HttpListener;
import dev.pando.internal.http.HttpTransport;
import dev.pando.internal.node.Node;
import dev.pando.internal.statement.Parameters;
import dev.pando.internal.statement.Request;
import dev.pando.internal.statement.Result;
import dev.pando.internal.statement.Services;
import dev.pando.internal.statement.Session;
import dev.pando.replicated.internal.curator.CuratorKeeper;
import dev.pando.testkit.LocalCluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A fifth node beside a cluster, on the real seams, whose appends to ZooKeeper and deliveries can be made to fail. */
final class FaultyNode implements AutoCloseable {
    /** What happens to the next appends, in order. */
    final Queue<Fault> appendFaults = new ConcurrentLinkedQueue<>();

    /** What happens to the next deliveries, in order. */
    final Queue<Fault> deliveryFaults = new ConcurrentLinkedQueue<>();

    private final Queue<Callable<?>> lateRequests = new ConcurrentLinkedQueue<>();
    private final JdkScheduler scheduler = new JdkScheduler("faulty");
    private final HttpListener listener = new HttpListener("127.0.0.1", 0);
    private final HttpTransport transport = new HttpTransport(listener, "");
    private final CuratorKeeper keeper;
    private final Node node;

    enum Fault {
        LOST_REQUEST,
        LOST_REPLY,
        /** The caller gives up, and the request arrives just before its next one. */
        LATE_REQUEST
    }

    /** The node knows the cluster's first shard as {@code logical_one_shard} and {@code physical_one_shard}. */
    FaultyNode(LocalCluster cluster, Path directory) {
        SettingsBuilder builder = new SettingsBuilder(directory);
        Address[] replicas = {
            cluster.topology().address("s1r1"), cluster.topology().address("s1r2")
        };
        builder.cluster(Cluster.of("logical_one_shard", Shard.logical(replicas)));
        builder.cluster(Cluster.of("physical_one_shard", Shard.physical(replicas)));
        builder.macro("namespace", "/clickhouse/tables/01");
        builder.macro("replica", "faulty");
        builder.timeZone(ZoneId.of("UTC"));
        NodeSettings settings = builder.build();
        Disk disk = new JdkDisk();
        DurableFiles.createDirectories(disk, directory);
        keeper = new CuratorKeeper(
                cluster.zooKeeperConnectString(),
                settings.zooKeeperSessionTimeout(),
                settings.zooKeeperOperationTimeout());
        node = new Node(
                settings,
                new Seams(
                        new JdkClock(),
                        scheduler,
                        disk,
                        failing(Transport.class, transport, "shard/insert", deliveryFaults, ErrorCode.NETWORK_ERROR),
                        Optional.of(
                                failing(Keeper.class, keeper, "/entries/", appendFaults, ErrorCode.KEEPER_EXCEPTION))));
        listener.ready();
    }

    String sql(String statement) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (Result result =
                node.runner().run(Request.parse(statement, new Parameters()), new Session(), "TabSeparated")) {
            result.writeTo(output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return output.toString(UTF_8).stripTrailing();
    }

    Services services() {
        return node.services();
    }

    @Override
    public void close() {
        node.close();
        transport.close();
        listener.close();
        keeper.close();
        scheduler.close();
    }

    /** Wraps a seam so that {@code faults} befall the writes whose arguments mention {@code target}. */
    private <T> T failing(Class<T> seam, T real, String target, Queue<Fault> faults, ErrorCode error) {
        return seam.cast(Proxy.newProxyInstance(
                seam.getClassLoader(), new Class<?>[] {seam}, (proxy, method, arguments) -> {
                    Callable<?> request = () -> method.invoke(real, arguments);
                    try {
                        boolean isTarget = method.getName().matches("call|transact")
                                && Arrays.toString(arguments).contains(target);
                        return isTarget ? send(request, faults, error) : request.call();
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    private Object send(Callable<?> request, Queue<Fault> faults, ErrorCode error) throws Exception {
        for (Callable<?> late = lateRequests.poll(); late != null; late = lateRequests.poll()) {
            discardReply(late);
        }
        Fault fault = faults.poll();
        if (fault == null) {
            return request.call();
        }
        if (fault == Fault.LOST_REPLY) {
            discardReply(request);
        } else if (fault == Fault.LATE_REQUEST) {
            lateRequests.add(request);
        }
        throw new PandoException(error, fault.name());
    }

    private static void discardReply(Callable<?> request) throws Exception {
        if (request.call() instanceof InputStream reply) {
            try (reply) {
                reply.readAllBytes();
            }
        }
    }
}
