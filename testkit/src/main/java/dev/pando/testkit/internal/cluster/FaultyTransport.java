package dev.pando.testkit.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Transport;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.jetty.server.Handler;

/** A node's calls to its peers, under the cluster's partitions and the node's mishaps. */
record FaultyTransport(Transport wrapped, Address self, Conditions conditions, Mishaps.Channel channel)
        implements Transport {
    @Override
    public Optional<Address> localAddress() {
        return wrapped.localAddress();
    }

    @Override
    public InputStream call(Address peer, String route, byte[] request, Duration timeout) {
        return channel.send(
                kindOf(route),
                () -> cross(peer, () -> wrapped.call(peer, route, request, timeout)),
                FaultyTransport::drain);
    }

    @Override
    public Registration serve(String route, Handler handler) {
        return wrapped.serve(route, handler);
    }

    private InputStream cross(Address peer, Supplier<InputStream> call) {
        requireLink(self, peer);
        if (conditions.isCut(peer, self)) {
            Mishaps.sendUnheard(call, FaultyTransport::drain);
            throw cut(peer, self);
        }
        return new FilterInputStream(call.get()) {
            @Override
            public int read() throws IOException {
                requireLink(peer, self);
                return super.read();
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                requireLink(peer, self);
                return super.read(into, offset, length);
            }
        };
    }

    private void requireLink(Address from, Address to) {
        if (conditions.isCut(from, to)) {
            throw cut(from, to);
        }
    }

    private static PandoException cut(Address from, Address to) {
        return new PandoException(
                ErrorCode.NETWORK_ERROR, "The test has cut the link from %s to %s".formatted(from, to));
    }

    private static Optional<Mishaps.Request> kindOf(String route) {
        return switch (route) {
            case "parts/fetch" -> Optional.of(Mishaps.Request.FETCH);
            case "shard/insert" -> Optional.of(Mishaps.Request.DELIVERY);
            case "shard/query" -> Optional.of(Mishaps.Request.QUERY);
            default -> Optional.empty();
        };
    }

    private static void drain(InputStream reply) {
        try (reply) {
            reply.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new PandoException(ErrorCode.NETWORK_ERROR, "A reply was cut short", e);
        }
    }
}
