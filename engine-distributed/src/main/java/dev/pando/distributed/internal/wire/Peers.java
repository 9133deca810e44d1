package dev.pando.distributed.internal.wire;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.seam.Transport;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.type.Field;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calls to the replicas of shards, and this node's answers to such calls. A call to this node itself does not touch the
 * network. Any thread may use it.
 */
public final class Peers implements AutoCloseable {

    private static final String QUERY = "shard/query";
    private static final Envelope MESSAGE = new Envelope("PSHD", 1);

    private final Seams seams;
    private final ShardHost host;
    private final List<Registration> routes;

    public Peers(Seams seams, ShardHost host) {
        this.seams = seams;
        this.host = host;
        Transport transport = seams.transport();
        routes = List.of(transport.serve(QUERY, (request, reply) -> answerQuery(open(request), reply)));
    }

    public boolean isLocal(Address replica) {
        return seams.transport().localAddress().filter(replica::isSameAs).isPresent();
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

    private static PandoException cutShort(Address replica, IOException cause) {
        return new PandoException(
                ErrorCode.NETWORK_ERROR, "The reply of %s was cut short: %s".formatted(replica, cause), cause);
    }

    private static ByteReader open(byte[] request) {
        return MESSAGE.open(request, "A request from another node");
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
