package dev.pando.distributed.internal.repair;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.seam.Transport;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.distributed.internal.wire.BlockFrames;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One replica, as the node that runs a check or a repair calls it. The calls come in the order of the methods. */
record Visit(Transport transport, Address replica, Hash128 id, Settings settings) implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Visit.class);

    /** For the calls that read no rows, during most of which deliveries are held up. */
    private static final Duration SHORT_TIMEOUT = Duration.ofSeconds(10);

    /**
     * A replica's snapshot.
     *
     * @param structure its engine, columns and keys in words
     */
    record Pin(String structure, boolean isReplicated, Map<Hash128, Long> marks) {}

    String name() {
        return call(Request.NAME, SHORT_TIMEOUT, out -> {}).readString();
    }

    /** Asks about the node's outboxes, and not its table. */
    boolean owes(Address other, Map<Hash128, Long> marks) {
        return call(Request.OWES, SHORT_TIMEOUT, out -> {
                    out.writeString(other.toString());
                    Request.writeMarks(out, marks);
                })
                .readBoolean();
    }

    /** Stops the deliveries to a table, and returns its marks. */
    Map<Hash128, Long> hold(TableName table) {
        return Request.readMarks(call(Request.HOLD, SHORT_TIMEOUT, out -> {
            out.writeString(table.database());
            out.writeString(table.table());
            settings.write(out);
        }));
    }

    /** Lets deliveries through up to these marks, and returns whether they came in time. */
    boolean advance(Map<Hash128, Long> marks) {
        return call(Request.ADVANCE, SHORT_TIMEOUT, out -> Request.writeMarks(out, marks))
                .readBoolean();
    }

    Pin pin(boolean forRepair) {
        ByteReader in = call(Request.PIN, SHORT_TIMEOUT, out -> out.writeBoolean(forRepair));
        return new Pin(in.readString(), in.readBoolean(), Request.readMarks(in));
    }

    /** Lets deliveries go on, and digests the snapshot. */
    Map<String, Digest> digest() {
        ByteReader in = call(Request.DIGEST, longTimeout(), out -> {});
        return in.readMap(in::readString, () -> Digest.read(in));
    }

    BlockStream rows(String partitionId, List<Field> fields) {
        return BlockFrames.stream(open(Request.ROWS, longTimeout(), out -> out.writeString(partitionId)), fields);
    }

    /** Has the replica fetch partitions from the snapshot of another, which has these marks. */
    void replace(List<String> partitionIds, Visit source, Map<Hash128, Long> marks) {
        call(Request.REPLACE, longTimeout(), out -> {
            out.writeString(source.replica.toString());
            source.id.write(out);
            out.writeList(partitionIds, out::writeString);
            Request.writeMarks(out, marks);
        });
    }

    @Override
    public void close() {
        try {
            call(Request.LEAVE, SHORT_TIMEOUT, out -> {});
        } catch (PandoException e) {
            LOG.debug("{} keeps its snapshot until that expires", replica, e);
        }
    }

    private Duration longTimeout() {
        return settings.get(CoreSettings.RECEIVE_TIMEOUT);
    }

    private ByteReader call(Request request, Duration timeout, Consumer<ByteWriter> arguments) {
        try (InputStream reply = open(request, timeout, arguments)) {
            return Request.MESSAGE.open(reply.readAllBytes(), "The reply of " + replica);
        } catch (IOException e) {
            throw new PandoException(
                    ErrorCode.NETWORK_ERROR, "The reply of %s was cut short: %s".formatted(replica, e), e);
        } catch (PandoException e) {
            throw e.withContext("On " + replica);
        }
    }

    private InputStream open(Request request, Duration timeout, Consumer<ByteWriter> arguments) {
        byte[] message = Request.MESSAGE.seal(out -> {
            out.writeString(request.name());
            id.write(out);
            arguments.accept(out);
        });
        return transport.call(replica, Request.ROUTE, message, timeout);
    }
}
