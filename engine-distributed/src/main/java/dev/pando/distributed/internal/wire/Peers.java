package dev.pando.distributed.internal.wire;

import dev.pando.core.Address;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.definition.DefinitionCodec;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.seam.Transport;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Queries to the replicas of shards, and this node's answers to such calls. A call to this node itself does not touch the
 * network. Any thread may use it.
 */
public final class Peers implements AutoCloseable {
    private static final String QUERY = "shard/query";
    private static final String DESCRIBE = "shard/describe";
    private static final Envelope MESSAGE = new Envelope("PSHD", 1);

    /** A replica that works says so five times a second, so this is room for a long pause of its JVM. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);

    private final Seams seams;
    private final ShardHost host;
    private final List<Registration> routes;

    /**
     * A shard's share of a query.
     *
     * @param delayLimit the delay of {@code table} from which the replica declines, or zero for none
     */
    @SuppressWarnings("ArrayRecordComponent") // A carrier of bytes that is never compared.
    public record Query(TableName table, Duration delayLimit, byte[] shardQuery) {
        boolean allows(Duration delay) {
            return delayLimit.isZero() || delay.compareTo(delayLimit) < 0;
        }
    }

    /** How far a replica is behind, and its rows unless that is too far. */
    public record Reply(Duration delay, Optional<BlockStream> rows) {}

    public Peers(Seams seams, ShardHost host) {
        this.seams = seams;
        this.host = host;
        Transport transport = seams.transport();
        routes = List.of(transport.serve(QUERY, this::answerQuery), transport.serve(DESCRIBE, this::answerDescribe));
    }

    public boolean isLocal(Address replica) {
        return seams.transport().localAddress().filter(replica::isSameAs).isPresent();
    }

    public Reply query(Address replica, Query query, List<Field> fields, QueryContext context) {
        if (isLocal(replica)) {
            Duration delay = host.delay(query.table());
            return new Reply(
                    delay,
                    query.allows(delay) ? Optional.of(host.query(query.shardQuery(), context)) : Optional.empty());
        }
        InputStream reply = call(replica, QUERY, query.table(), context, out -> {
            out.writeVarLong(query.delayLimit().toMillis());
            out.writeBytes(query.shardQuery());
        });
        BlockStream rows = RowReply.read(reply, fields, context);
        boolean isKept = false;
        try {
            Duration delay = Duration.ofMillis(new DataInputStream(reply).readLong());
            isKept = query.allows(delay);
            return new Reply(delay, isKept ? Optional.of(rows) : Optional.empty());
        } catch (IOException e) {
            throw RowReply.cutShort(e);
        } finally {
            if (!isKept) {
                rows.close();
            }
        }
    }

    public TableDefinition describe(Address replica, TableName table, QueryContext context) {
        if (isLocal(replica)) {
            return host.describe(table, context);
        }
        try (InputStream reply = call(replica, DESCRIBE, table, context, out -> {})) {
            return DefinitionCodec.read(MESSAGE.open(reply.readAllBytes(), "The reply of " + replica));
        } catch (IOException e) {
            throw RowReply.cutShort(e);
        }
    }

    @Override
    public void close() {
        routes.forEach(Registration::close);
    }

    private InputStream call(
            Address replica, String route, TableName table, QueryContext context, Consumer<ByteWriter> rest) {
        byte[] request = MESSAGE.seal(out -> {
            out.writeString(table.database());
            out.writeString(table.table());
            context.settings().write(out);
            out.writeString(context.database());
            out.writeString(context.zone().getId());
            out.writeInstant(context.now());
            rest.accept(out);
        });
        return seams.transport()
                .call(
                        replica,
                        route,
                        request,
                        Collections.min(List.of(LONGEST_SILENCE, context.get(CoreSettings.RECEIVE_TIMEOUT))));
    }

    private QueryContext readContext(ByteReader in) {
        return new QueryContext(
                Settings.read(in), in.readString(), ZoneId.of(in.readString()), in.readInstant(), seams.scheduler());
    }

    private void answerQuery(byte[] request, OutputStream reply) throws IOException {
        ByteReader in = MESSAGE.open(request, "A request from another node");
        TableName table = new TableName(in.readString(), in.readString());
        QueryContext context = readContext(in);
        Query query = new Query(table, Duration.ofMillis(in.readVarLong()), in.readBytes());
        Duration delay = Duration.ofMillis(host.delay(table).toMillis());
        new DataOutputStream(reply).writeLong(delay.toMillis());
        if (query.allows(delay)) {
            RowReply.write(() -> host.query(query.shardQuery(), context), reply, context, seams.clock());
        }
    }

    private void answerDescribe(byte[] request, OutputStream reply) throws IOException {
        ByteReader in = MESSAGE.open(request, "A request from another node");
        TableDefinition definition = host.describe(new TableName(in.readString(), in.readString()), readContext(in));
        reply.write(MESSAGE.seal(out -> DefinitionCodec.write(out, definition)));
    }
}
