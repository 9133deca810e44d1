package dev.pando.distributed.internal.wire;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.seam.Transport;
import dev.pando.core.internal.storage.Insert;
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
    private final List<Registration> routes;

    public Deliveries(Seams seams, DeliveryHost host) {
        this.seams = seams;
        this.host = host;
        Transport transport = seams.transport();
        routes = List.of(
                transport.serve(INSERT, (request, reply) -> answerInsert(open(request))),
                transport.serve(LOG, (request, reply) -> answerLog(open(request), reply)));
    }

    public boolean isLocal(Address replica) {
        return seams.transport().localAddress().filter(replica::isSameAs).isPresent();
    }

    /** Delivers rows that {@link BlockFrames#encode} encoded. */
    public void insert(Address replica, InsertHeader header, Insert.Delivery delivery, byte[] rows) {
        if (isLocal(replica)) {
            insertHere(header, delivery, BlockFrames.decode(rows, 0, rows.length));
            return;
        }
        call(replica, INSERT, INSERT_TIMEOUT, out -> {
            header.write(out);
            delivery.queue().write(out);
            out.writeVarLong(delivery.sequence());
            out.write(rows);
        });
    }

    /** See {@link DeliveryHost#sharedLog}. It fails if the replica lacks the table. */
    public Optional<Hash128> sharedLog(Address replica, TableName table) {
        if (isLocal(replica)) {
            return host.sharedLog(table);
        }
        ByteReader reply = new ByteReader(call(replica, LOG, LOG_TIMEOUT, out -> {
            out.writeString(table.database());
            out.writeString(table.table());
        }));
        return reply.readOptional(() -> Hash128.read(reply));
    }

    @Override
    public void close() {
        routes.forEach(Registration::close);
    }

    private byte[] call(Address replica, String route, Duration timeout, Consumer<ByteWriter> request) {
        try (InputStream reply = seams.transport().call(replica, route, MESSAGE.seal(request), timeout)) {
            return reply.readAllBytes();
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

    private void answerInsert(ByteReader in) {
        InsertHeader header = InsertHeader.read(in);
        Insert.Delivery delivery = new Insert.Delivery(Hash128.read(in), in.readVarLong());
        int length = in.remaining();
        insertHere(header, delivery, BlockFrames.decode(in.array(), in.skip(length), length));
    }

    private void insertHere(InsertHeader header, Insert.Delivery delivery, Block rows) {
        host.insert(header.table(), header.fields(), rows, header.blockIndex(), delivery, header.settings());
    }

    private void answerLog(ByteReader in, OutputStream reply) throws IOException {
        ByteWriter out = new ByteWriter();
        out.writeOptional(host.sharedLog(new TableName(in.readString(), in.readString())), log -> log.write(out));
        reply.write(out.toByteArray());
    }
}
