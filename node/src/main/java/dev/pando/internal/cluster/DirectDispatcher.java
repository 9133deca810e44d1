package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.execution.QueryControl;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;

/** Calls every host at once. Nothing remembers a task, so a host that cannot be reached is an error. */
final class DirectDispatcher implements Dispatcher {
    private static final String ROUTE = "cluster/task";
    private static final Envelope REQUEST = new Envelope("PTSK", 1);
    /** Used when the caller would rather not wait, since only waiting can tell that a host has the task. */
    private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(3);

    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(365);

    private final Seams seams;
    private final ClusterTask.Executor executor;
    private final QueryControl lifetime = new QueryControl();
    private volatile Registration route = () -> {};

    DirectDispatcher(Seams seams, ClusterTask.Executor executor) {
        this.seams = seams;
        this.executor = executor;
    }

    @Override
    public void start() {
        route = seams.transport()
                .serve(
                        ROUTE,
                        (request, reply) -> executor.execute(
                                ClusterTask.read(REQUEST.open(request, "A task from another node")),
                                lifetime.newChild()));
    }

    @Override
    public List<HostReport> dispatch(ClusterTask task, Patience patience) {
        byte[] request = REQUEST.seal(task::write);
        Duration timeout = patience.timeout().isZero()
                ? USUAL_TIMEOUT
                : patience.timeout().compareTo(LONGEST_TIMEOUT) < 0 ? patience.timeout() : LONGEST_TIMEOUT;
        return new Workers(seams.scheduler(), task.hosts().size())
                .map(
                        task.hosts(),
                        host -> HostReport.finished(
                                host, HostResult.of(seams.clock(), () -> call(host, request, timeout))));
    }

    @Override
    public void close() {
        lifetime.cancel();
        route.close();
    }

    private void call(Address host, byte[] request, Duration timeout) {
        try (InputStream reply = seams.transport().call(host, ROUTE, request, timeout)) {
            reply.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new PandoException(
                    ErrorCode.NETWORK_ERROR, "The reply of %s was cut short: %s".formatted(host, e), e);
        }
    }
}
