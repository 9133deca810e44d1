package dev.pando.distributed.internal.wire;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.seam.Transport;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Calls to the replicas of shards, and this node's answers to such calls. A call to this node itself does not touch the
 * network. Any thread may use it.
 */
public final class Peers implements AutoCloseable {
    private static final String INSERT = "shard/insert";
    private static final String LOG = "shard/log";
    private static final String QUERY = "shard/query";
    private static final Envelope MESSAGE = new Envelope("PSHD", 1);
    private static final Duration INSERT_TIMEOUT = Duration.ofMinutes(2);
    private static final Duration LOG_TIMEOUT = Duration.ofSeconds(5);

    private final Seams seams;
    private final ShardHost host;
    private final List<Registration> routes;

    public Peers(Seams seams, ShardHost host) {
        this.seams = seams;
        this.host = host;
        Transport transport = seams.transport();
        routes = List.of(
                transport.serve(INSERT, (request, reply) -> answerInsert(open(request))),
                transport.serve(LOG, (request, reply) -> answerLog(open(request), reply)),
                transport.serve(QUERY, (request, reply) -> answerQuery(open(request), reply)));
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

    /** See {@link ShardHost#sharedLog}. It fails if the replica lacks the table. */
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

    public BlockStream query(Address replica, byte[] shardQuery, List<Field> fields, QueryContext context) {
        if (isLocal(replica)) {
            return host.query(shardQuery, context);
        }
        byte[] request = MESSAGE.seal(out -> {
            out.writeBytes(shardQuery);
            context.settings().write(out);
            out.writeString(context.database());
            out.writeString(context.zone().getId());
            out.writeInstant(context.now());
        });
        InputStream reply = seams.transport().call(replica, QUERY, request, context.get(CoreSettings.RECEIVE_TIMEOUT));
        return new BlockStream() {
            private boolean isAtEnd;

            @Override
            public List<Field> fields() {
                return fields;
            }

            @Override
            public @Nullable Block next() {
                Block block = isAtEnd ? null : BlockFrames.read(reply);
                isAtEnd = block == null;
                return block;
            }

            @Override
            public void close() {
                try {
                    reply.close();
                } catch (IOException e) {
                    throw cutShort(replica, e);
                }
            }
        };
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

    private void answerQuery(ByteReader in, OutputStream reply) throws IOException {
        byte[] shardQuery = in.readBytes();
        QueryContext context = new QueryContext(
                Settings.read(in), in.readString(), ZoneId.of(in.readString()), in.readInstant(), seams.scheduler());
        try (BlockStream blocks = host.query(shardQuery, context)) {
            BlockFrames.writeAll(blocks, reply);
        }
    }
}
