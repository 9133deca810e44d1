package dev.pando.testkit.internal.seam.keeper;

import dev.pando.core.internal.seam.Registration;
import dev.pando.testkit.internal.seam.scheduler.Latency;
import dev.pando.testkit.internal.seam.scheduler.Signal;
import dev.pando.testkit.internal.seam.scheduler.SimulatedProcess;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import dev.pando.testkit.internal.seam.scheduler.Wire;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One client's hold on the server: its session, the link that comes and goes, and the events that it is told of. */
final class Connection {
    private static final Latency RECONNECT = new Latency(Duration.ofMillis(1), Duration.ofMillis(200));

    private final SimulatedKeeper keeper;
    private final Simulation simulation;
    private final Server server;
    private final SimulatedProcess process;
    private final SplittableRandom random;
    private final List<Runnable> listeners = new ArrayList<>();
    private final Deque<Runnable> events = new ArrayDeque<>();
    private Server.Session session;
    private @Nullable Link link;
    private @Nullable Registration expiry;
    private boolean closed;

    /** One stretch of being connected. What is on its wires when it breaks never reaches the client. */
    final class Link {
        final Server.Session session = Connection.this.session;
        final Wire toServer = new Wire(simulation, keeper::delay);
        final Wire toClient = new Wire(simulation, keeper::delay);
        final Signal changed = process.newSignal("the keeper");

        boolean isUp() {
            return link == this;
        }

        void breakOff() {
            if (isUp()) {
                drop();
            }
        }
    }

    Connection(SimulatedKeeper keeper, Simulation simulation, Server server, SimulatedProcess process) {
        this.keeper = keeper;
        this.simulation = simulation;
        this.server = server;
        this.process = process;
        this.random = simulation.newRandom();
        this.session = server.open(this::notifyWatcher);
        process.whenKilled(() -> {
            closed = true;
            drop();
        });
        reconnect();
    }

    String processName() {
        return process.name();
    }

    Simulation simulation() {
        return simulation;
    }

    Server server() {
        return server;
    }

    SplittableRandom random() {
        return random;
    }

    Optional<Link> link() {
        return Optional.ofNullable(link);
    }

    boolean isOver() {
        return closed && !server.isOpen(session);
    }

    Registration onChange(Runnable listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    void close() {
        if (link != null) {
            server.end(session);
        }
        closed = true;
        drop();
    }

    void expire() {
        server.end(session);
        drop();
    }

    void drop() {
        if (link != null) {
            link.changed.wakeAll();
            link = null;
            announce();
        }
        recover();
    }

    /** Without a link, tries for one soon, and counts down to the end of the session while the server runs. */
    void recover() {
        if (link != null) {
            return;
        }
        if (!keeper.isRunning()) {
            cancelExpiry();
        } else if (expiry == null) {
            expiry = simulation.after(SimulatedKeeper.SESSION_TIMEOUT, () -> server.end(session));
        }
        simulation.after(RECONNECT.draw(random), this::reconnect);
    }

    private void reconnect() {
        if (link == null && !closed && keeper.isReachableFrom(process.name())) {
            cancelExpiry();
            if (!server.isOpen(session)) {
                session = server.open(this::notifyWatcher);
            }
            link = new Link();
            announce();
        }
    }

    private void cancelExpiry() {
        if (expiry != null) {
            expiry.close();
            expiry = null;
        }
    }

    /** A watch that fires while there is no link is missed. */
    private void notifyWatcher(Runnable watcher) {
        link().ifPresent(current -> current.toClient.send(() -> {
            if (current.isUp()) {
                deliver(watcher);
            }
        }));
    }

    private void announce() {
        listeners.forEach(this::deliver);
    }

    /** Runs events one after another on a thread of the process, as ZooKeeper's client does. */
    private void deliver(Runnable event) {
        events.add(event);
        if (events.size() == 1) {
            process.spawn("keeper-events", () -> {
                for (; !events.isEmpty(); events.remove()) {
                    events.element().run();
                }
            });
        }
    }
}
