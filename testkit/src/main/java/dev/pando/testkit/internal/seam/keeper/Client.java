package dev.pando.testkit.internal.seam.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Registration;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper.Call;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper.Fault;
import dev.pando.testkit.internal.seam.scheduler.Latency;
import dev.pando.testkit.internal.seam.scheduler.SimulatedProcess;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.zookeeper.common.PathUtils;
import org.jspecify.annotations.Nullable;

/** Sends one process's requests to the server, and waits for the replies. */
final class Client implements Keeper {
    private static final Latency LATENESS = new Latency(Duration.ZERO, Duration.ofSeconds(1));

    private final SimulatedKeeper keeper;
    private final Connection connection;
    private final SimulatedProcess process;
    private final Server server;

    Client(SimulatedKeeper keeper, Connection connection, SimulatedProcess process) {
        this.keeper = keeper;
        this.connection = connection;
        this.process = process;
        this.server = connection.server();
    }

    @Override
    public Optional<byte[]> read(String path) {
        return lookUp(path, null).map(entry -> entry.data().clone());
    }

    @Override
    public Optional<List<String>> children(String path) {
        return lookUp(path, null).map(entry -> List.copyOf(entry.children()));
    }

    @Override
    public Optional<List<String>> children(String path, Runnable watcher) {
        return lookUp(path, watcher).map(entry -> List.copyOf(entry.children()));
    }

    @Override
    public Optional<Refusal> transact(List<Operation> operations) {
        if (operations.isEmpty()) {
            return Optional.empty();
        }
        List<Operation> sent = List.copyOf(operations);
        long bytes = sent.stream()
                .mapToLong(operation -> (long) operation.path().getBytes(UTF_8).length
                        + (operation instanceof Create create ? create.data().length : 0))
                .sum();
        if (bytes > MAX_REQUEST_BYTES) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "A transaction has %d bytes, but a request holds %d".formatted(bytes, MAX_REQUEST_BYTES));
        }
        return send(
                new Call(
                        process.name(), true, sent.stream().map(Operation::path).toList()),
                (session, fault) -> server.transact(session, sent, fault == Fault.FORGOTTEN_COMMIT));
    }

    @Override
    public Registration onConnectionChange(Runnable listener) {
        return connection.onChange(listener);
    }

    @Override
    public boolean isConnected() {
        return connection.link().isPresent();
    }

    private Optional<Tree.Entry> lookUp(String path, @Nullable Runnable watcher) {
        return send(
                new Call(process.name(), false, List.of(path)),
                (session, fault) -> server.read(session, path, watcher, fault == Fault.STALE_READ));
    }

    private <T> T send(Call call, BiFunction<Server.Session, Fault, T> request) {
        call.paths().forEach(Client::validate);
        process.step(
                call.isWrite() ? "keeper write" : "keeper read", call.paths().get(0));
        Fault fault = isConnected() ? keeper.admit(call) : Fault.NONE;
        Connection.Link link = connection.link().orElseThrow(() -> lost(call));
        if (fault != Fault.NONE) {
            connection
                    .simulation()
                    .note(process.name(), fault.name(), call.paths().get(0));
        }
        CompletableFuture<Supplier<T>> reply = new CompletableFuture<>();
        link.toServer.send(() -> arrive(link, fault, () -> {
            Supplier<T> outcome = outcomeOf(() -> request.apply(link.session, fault));
            link.toClient.send(() -> {
                if (link.isUp()) {
                    reply.complete(outcome);
                    link.changed.wakeAll();
                }
            });
        }));
        link.changed.awaitUntil(() -> reply.isDone() || !link.isUp());
        if (!reply.isDone()) {
            throw lost(call);
        }
        return reply.join().get();
    }

    /** A request that has left is handled even if its sender has died or lost the link, as long as its session lasts. */
    private void arrive(Connection.Link link, Fault fault, Runnable handling) {
        Runnable landing = () -> {
            if (keeper.isRunning() && server.isOpen(link.session)) {
                handling.run();
            }
        };
        switch (fault) {
            case LOST_REQUEST -> link.breakOff();
            case LOST_REPLY -> {
                landing.run();
                link.breakOff();
            }
            case LATE_REQUEST -> {
                link.breakOff();
                connection.simulation().after(LATENESS.draw(connection.random()), landing);
            }
            default -> landing.run();
        }
    }

    private static <T> Supplier<T> outcomeOf(Supplier<T> request) {
        try {
            T result = request.get();
            return () -> result;
        } catch (PandoException refusal) {
            return () -> {
                throw refusal;
            };
        }
    }

    private static void validate(String path) {
        try {
            PathUtils.validatePath(path);
        } catch (IllegalArgumentException invalid) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, invalid.toString(), invalid);
        }
    }

    private static PandoException lost(Call call) {
        return new PandoException(
                ErrorCode.KEEPER_EXCEPTION,
                "No connection to the simulated ZooKeeper, for a request about "
                        + call.paths().get(0));
    }
}
