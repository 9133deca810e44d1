package dev.pando.systemtests.torture;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Gives hosts their addresses and ports, and keeps a {@link Link} from each to every port of the others. */
final class Network implements AutoCloseable {
    private final Random random = new Random();

    /** A block of addresses of this run's own, so that runs can share a machine. */
    private final byte[] block = {127, (byte) random.nextInt(1, 255), (byte) random.nextInt(256), 0};

    private final List<Host> hosts = new ArrayList<>();
    private final List<Route> routes = new ArrayList<>();

    /** Below the ports of outgoing connections. */
    private int nextPort = random.nextInt(10_000, 19_000);

    private record Route(Host from, Host to, Link link) {}

    Host addHost(String name, int portCount, Path directory) throws IOException {
        block[3]++;
        List<Integer> ports =
                IntStream.range(nextPort, nextPort + portCount).boxed().toList();
        nextPort += portCount;
        Host host = new Host(name, InetAddress.getByAddress(block), ports, directory);
        for (Host other : hosts) {
            connect(host, other);
            connect(other, host);
        }
        hosts.add(host);
        return host;
    }

    List<Host> hosts() {
        return List.copyOf(hosts);
    }

    /** Cuts the connections that either side makes to the other. */
    void cut(Host host, List<Host> others, Link.State state) {
        routes.stream()
                .filter(route -> (route.from.equals(host) && others.contains(route.to))
                        || (route.to.equals(host) && others.contains(route.from)))
                .forEach(route -> route.link.set(state));
    }

    void heal() {
        routes.forEach(route -> route.link.set(Link.State.WHOLE));
    }

    @Override
    public void close() throws IOException {
        for (Route route : routes) {
            route.link.close();
        }
    }

    private void connect(Host from, Host to) throws IOException {
        for (int port : to.ports()) {
            routes.add(new Route(from, to, new Link(from.at(port), to.at(port))));
        }
    }
}
