package dev.pando.testkit.internal.seam.network;

import dev.pando.core.Address;
import dev.pando.core.internal.seam.Transport;
import dev.pando.testkit.internal.seam.scheduler.Latency;
import dev.pando.testkit.internal.seam.scheduler.SimulatedProcess;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;

/** The links between the nodes of a simulation. They start whole, quick and faultless. */
public final class SimulatedNetwork {
    private final Simulation simulation;
    private final SplittableRandom random;
    private final Map<Address, Endpoint> endpoints = new HashMap<>();
    private final Set<Link> cutLinks = new HashSet<>();
    private Latency latency = Latency.LOCAL;
    private Function<Call, Fault> faults = call -> Fault.NONE;

    private long replyBytes;

    /** A request that is about to be sent. */
    public record Call(Address from, Address to, String route) {}

    /** What befalls a call. After any but the first, its caller gets NETWORK_ERROR or SOCKET_TIMEOUT. */
    public enum Fault {
        NONE,
        LOST_REQUEST,
        LOST_REPLY,
        /** The connection breaks after some of the reply's bytes, which may be none or all. */
        CUT_REPLY,
        /** The request is handled after its caller has given up, and perhaps after later ones. */
        LATE_REQUEST
    }

    private record Link(Address from, Address to) {}

    public SimulatedNetwork(Simulation simulation) {
        this.simulation = simulation;
        this.random = simulation.newRandom();
    }

    /** Returns a transport that listens at {@code address} until the process is killed. */
    public Transport attach(SimulatedProcess process, Address address) {
        Endpoint endpoint = new Endpoint(this, process, address);
        if (endpoints.putIfAbsent(address, endpoint) != null) {
            throw new IllegalStateException(address + " is taken");
        }
        process.whenKilled(() -> endpoints.remove(address));
        return endpoint;
    }

    /** Loses the requests and replies that go from one address to the other, but not those that come back. */
    public void cut(Address from, Address to) {
        simulation.note("network", "cut", from + " -> " + to);
        cutLinks.add(new Link(from, to));
    }

    /** Undoes every {@link #cut}. */
    public void heal() {
        simulation.note("network", "heal", "");
        cutLinks.clear();
    }

    public void setLatency(Latency oneWay) {
        latency = oneWay;
    }

    /** Asks {@code chooser} about each call from now on, on the caller's thread. */
    public void setFaults(Function<Call, Fault> chooser) {
        faults = chooser;
    }

    /** Returns how many bytes of replies all nodes have sent. */
    public long replyBytes() {
        return replyBytes;
    }

    void countReply(int bytes) {
        replyBytes += bytes;
    }

    Simulation simulation() {
        return simulation;
    }

    SplittableRandom random() {
        return random;
    }

    Fault faultOf(Call call) {
        return faults.apply(call);
    }

    Duration delay() {
        return latency.draw(random);
    }

    boolean isCut(Address from, Address to) {
        return cutLinks.contains(new Link(from, to));
    }

    Optional<Endpoint> listenerAt(Address address) {
        return Optional.ofNullable(endpoints.get(address));
    }
}
