package dev.pando.distributed.internal.wire;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.seam.Transport;
import dev.pando.core.table.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Deliveries to the replicas of shards, and this node's answers to such calls. A call to this node itself does not touch the
 * network. Any thread may use it.
 */
public final class Deliveries implements AutoCloseable {
    private static final String INSERT = "shard/insert";
    private static final String LOG = "shard/log";

    private static final Envelope MESSAGE = new Envelope("PDLV", 1);
    private static final Duration INSERT_TIMEOUT = Duration.ofMinutes(2);
    private static final Duration LOG_TIMEOUT = Duration.ofSeconds(5);

    private final Seams seams;
    private final DeliveryHost host;
    private final Reception reception;
    private final List<Registration> routes;

    public Deliveries(Seams seams, DeliveryHost host) {
        this.seams = seams;
        this.host = host;
        this.reception = new Reception(host, new DeliveryGate(seams));
        Transport transport = seams.transport();
        routes = List.of(
                transport.serve(INSERT, (request, reply) -> answerInsert(open(request), reply)),
                transport.serve(LOG, (request, reply) -> answerLog(open(request), reply)));
    }

    public boolean isLocal(Address replica) {
        return seams.transport().localAddress().filter(replica::isSameAs).isPresent();
    }

    /** Delivers rows that {@link BlockFrames#encode} encoded. */
    public DeliveryGate gate() {
        return reception.gate();
    }

    /** Delivers the first of a batch, and perhaps more. */
    public Batch.Receipt insert(Address replica, Batch batch) {
        if (isLocal(replica)) {
            return reception.receive(batch);
        }
        ByteReader reply = call(replica, INSERT, INSERT_TIMEOUT, batch::write);
        return new Batch.Receipt(reply.readVarInt(), reply.readBoolean());
    }

    /** See {@link DeliveryHost#sharedLog}. It fails if the replica lacks the table. */
    public Optional<Hash128> sharedLog(Address replica, TableName table) {
        if (isLocal(replica)) {
            return host.sharedLog(table);
        }
        ByteReader reply = call(replica, LOG, LOG_TIMEOUT, out -> {
            out.writeString(table.database());
            out.writeString(table.table());
        });
        return reply.readOptional(() -> Hash128.read(reply));
    }

    @Override
    public void close() {
        routes.forEach(Registration::close);
    }

    private ByteReader call(Address replica, String route, Duration timeout, Consumer<ByteWriter> request) {
        try (InputStream reply = seams.transport().call(replica, route, MESSAGE.seal(request), timeout)) {
            return MESSAGE.open(reply.readAllBytes(), "The reply of " + replica);
        } catch (IOException e) {
            throw cutShort(replica, e);
        }
    }

    private static PandoException cutShort(Address replica, IOException cause) {
        return new PandoException(
                ErrorCode.NETWORK_ERROR, "The reply of %s was cut short: %s".formatted(replica, cause), cause);
    }

    private static ByteReader open(byte[] request) {
        return MESSAGE.open(request, "A request from another node");
    }

    private void answerInsert(ByteReader in, OutputStream reply) throws IOException {
        Batch.Receipt receipt = reception.receive(Batch.read(in));
        reply.write(MESSAGE.seal(out -> {
            out.writeVarLong(receipt.taken());
            out.writeBoolean(receipt.isReplicated());
        }));
    }

    private void answerLog(ByteReader in, OutputStream reply) throws IOException {
        Optional<Hash128> log = host.sharedLog(new TableName(in.readString(), in.readString()));
        reply.write(MESSAGE.seal(out -> out.writeOptional(log, known -> known.write(out))));
    }
}
