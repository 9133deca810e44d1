package dev.pando.testkit.internal.real;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Free loopback ports in a row, which stay reserved while their users are down. Ports come in blocks, and whoever binds
 * a block's guard port owns it, so clusters in this JVM and in others keep apart with no shared state.
 */
public final class Ports implements AutoCloseable {
    private static final int BLOCK = 16;

    /** Below where systems take the ports of outgoing connections from. */
    private static final int LOWEST = 20_000;

    private static final int HIGHEST = 32_000;
    private static final int ATTEMPTS = 100;

    private final List<ServerSocket> guards = new ArrayList<>();
    private final int first;

    private Ports(int first) {
        this.first = first;
    }

    public static Ports reserve(int count) {
        int blocks = (count + BLOCK - 1) / BLOCK;
        Random random = new Random();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            // The guards of all blocks lie together, so that one user can take several blocks in a row.
            int blockCount = (HIGHEST - LOWEST) / (BLOCK + 1);
            int block = random.nextInt(blockCount - blocks);
            Ports ports = new Ports(LOWEST + blockCount + block * BLOCK);
            try {
                for (int index = 0; index < blocks; index++) {
                    ports.guards.add(bind(LOWEST + block + index));
                }
                for (int index = 0; index < count; index++) {
                    bind(ports.first + index).close();
                }
                return ports;
            } catch (IOException taken) {
                ports.close();
            }
        }
        throw new PandoException(ErrorCode.NETWORK_ERROR, "Cannot find %d free ports in a row".formatted(count));
    }

    /** Returns ports that the caller has chosen, and that nothing guards. */
    static Ports startingAt(int first, int count) {
        int highestFirst = 65_536 - count;
        if (first < 1 || first > highestFirst) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "The cluster takes %d ports, so the first must be from 1 to %d, unlike %d"
                            .formatted(count, highestFirst, first));
        }
        return new Ports(first);
    }

    public Address address(int index) {
        return new Address("127.0.0.1", first + index);
    }

    @Override
    public void close() {
        for (ServerSocket guard : guards) {
            try {
                guard.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static ServerSocket bind(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    }
}
