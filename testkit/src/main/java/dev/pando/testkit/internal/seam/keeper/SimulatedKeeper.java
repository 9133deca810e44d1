package dev.pando.testkit.internal.seam.keeper;

import dev.pando.core.internal.seam.Keeper;
import dev.pando.testkit.internal.seam.scheduler.Latency;
import dev.pando.testkit.internal.seam.scheduler.SimulatedProcess;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;

/** The ZooKeeper of a simulation, as a test controls it. Clients go by the names of their processes. */
public final class SimulatedKeeper {
    /** How long a running server keeps the session of a client that is not connected. */
    static final Duration SESSION_TIMEOUT = Duration.ofSeconds(30);

    private final Simulation simulation;
    private final SplittableRandom random;
    private final Server server;
    private final List<Connection> connections = new ArrayList<>();
    private final Set<String> isolated = new HashSet<>();
    private Latency latency = Latency.LOCAL;
    private Function<Call, Fault> faults = call -> Fault.NONE;
    private boolean running = true;
    private long requests;

    /** A request that is about to be sent: a transaction, or a read of one path. */
    public record Call(String process, boolean isWrite, List<String> paths) {}

    /** What befalls a call. A lost or late message also breaks the connection, which is then made again. */
    public enum Fault {
        NONE,
        LOST_REQUEST,
        LOST_REPLY,
        /** The request lands up to a second later, so often after the reconnect, if its session lasts that long. */
        LATE_REQUEST,
        /** A read misses some of the last second's changes. It means nothing for a write. */
        STALE_READ,
        /** A write is acknowledged, and not kept. ZooKeeper never does so; it tests the checkers. */
        FORGOTTEN_COMMIT
    }

    /** The requests and write transactions so far, and the nodes and watches that there are now. */
    public record Counters(long requests, long writeTransactions, int nodes, int watches) {}

    public SimulatedKeeper(Simulation simulation) {
        this.simulation = simulation;
        this.random = simulation.newRandom();
        this.server = new Server(simulation);
    }

    /** Returns a client with a new session. If the process is killed, the session lasts until its timeout. */
    public Keeper connect(SimulatedProcess process) {
        Connection connection = new Connection(this, simulation, server, process);
        connections.removeIf(Connection::isOver);
        connections.add(connection);
        return new Client(this, connection, process);
    }

    /** Closes a process's client, as a node does when it stops. */
    public void disconnect(String process) {
        connectionsOf(process).forEach(Connection::close);
    }

    /** Ends a process's session now. Its client goes on to open another. */
    public void expireSession(String process) {
        simulation.note("keeper", "expire", process);
        connectionsOf(process).forEach(Connection::expire);
    }

    /** Keeps a process, and later ones of that name, from the server. */
    public void isolate(String process) {
        simulation.note("keeper", "isolate", process);
        isolated.add(process);
        connectionsOf(process).forEach(Connection::drop);
    }

    /** Undoes every {@link #isolate}. */
    public void heal() {
        simulation.note("keeper", "heal", "");
        isolated.clear();
        connections.forEach(Connection::recover);
    }

    /** Takes the server down. It keeps its nodes and its sessions. */
    public void stop() {
        simulation.note("keeper", "stop", "");
        running = false;
        connections.forEach(Connection::drop);
    }

    public void start() {
        simulation.note("keeper", "start", "");
        running = true;
        connections.forEach(Connection::recover);
    }

    /** Loses every node and session. Clients reconnect as if nothing had happened. */
    public void empty() {
        simulation.note("keeper", "empty", "");
        server.erase();
        connections.forEach(Connection::drop);
    }

    public void setLatency(Latency oneWay) {
        latency = oneWay;
    }

    /** Asks {@code chooser} about each call from now on, on the caller's thread. */
    public void setFaults(Function<Call, Fault> chooser) {
        faults = chooser;
    }

    public Counters counters() {
        return new Counters(requests, server.writes(), server.tree().size(), server.watches());
    }

    Fault admit(Call call) {
        requests++;
        return faults.apply(call);
    }

    Duration delay() {
        return latency.draw(random);
    }

    boolean isRunning() {
        return running;
    }

    boolean isReachableFrom(String process) {
        return running && !isolated.contains(process);
    }

    private List<Connection> connectionsOf(String process) {
        return connections.stream()
                .filter(connection -> connection.processName().equals(process))
                .toList();
    }
}
