package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.seam.Transport;
import dev.pando.internal.node.Node;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.replicated.internal.exchange.PartReceiver;
import dev.pando.replicated.internal.exchange.Peers;
import dev.pando.replicated.internal.exchange.Throttle;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A replica that answers a fetch with names of its own choosing. */
class PeerNamesTest extends ClusterTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"../escaped", "/escaped", "a/../../escaped", "..\\escaped", "..", ""})
    void aFileNameFromAPeerCannotLeaveItsPart(String name) {
        Seams seams = cluster.node("s1r1").unwrap(Node.class).services().seams();
        Peers peers = new Peers(new Transport() {
            @Override
            public Optional<Address> localAddress() {
                return Optional.empty();
            }

            @Override
            public InputStream call(Address peer, String route, byte[] request, Duration timeout) {
                return new ByteArrayInputStream(oneFile(name));
            }

            @Override
            public Registration serve(String route, Handler handler) {
                return () -> {};
            }
        });
        PartOperations unreached = (PartOperations) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {PartOperations.class}, (proxy, method, arguments) -> {
                    throw new AssertionError("The part was taken");
                });
        Hash128 id = new Hash128(1, 2);
        DurableFiles.createDirectories(seams.disk(), Path.of("/incoming"));

        assertFails(
                ErrorCode.CORRUPTED_DATA,
                () -> new PartReceiver(peers, seams.disk(), unreached, new Throttle(seams, () -> 0))
                        .fetch(
                                new Peers.Source(id, "other"),
                                Optional.of(new Address("other", 1)),
                                List.of(new WrittenPart(id, "all", 0, 1, 1, id)),
                                part -> Path.of("/incoming/part"),
                                () -> {}));

        assertThat(seams.disk().list(Path.of("/incoming"))).containsExactly("part");
        assertThat(seams.disk().exists(Path.of("/escaped"))).isFalse();
    }

    private static byte[] oneFile(String name) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream reply = new DataOutputStream(bytes)) {
            reply.writeInt(1);
            reply.writeUTF(name);
            reply.writeLong(1);
            reply.write(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
