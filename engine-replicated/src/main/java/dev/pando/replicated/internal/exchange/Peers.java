package dev.pando.replicated.internal.exchange;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Transport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Requests between the replicas of a table. One to a replica on the same node is answered directly, so those need no
 * port. Any thread may use it.
 */
public final class Peers implements AutoCloseable {
    private static final Envelope REQUEST = new Envelope("PREP", 1);

    private final Transport transport;
    private final Map<Source, Responder> open = new ConcurrentHashMap<>();
    private final List<Registration> routes;

    /** A replica of one incarnation of a table. */
    public record Source(Hash128 incarnation, String replica) {}

    /** What one replica can ask of another. */
    public enum Question {
        /** For the files of some parts. */
        FETCH,
        /** To verify a part whose files have arrived damaged. */
        CHECK,
        /** To keep the parts of a quorum insert that is about to be committed. */
        STAGE,
        /** Whether it serves some parts, after a short wait. */
        SERVES,
        /** For its state, when ZooKeeper has lost the log. */
        STATE;

        String route() {
            return "parts/" + name().toLowerCase(Locale.ROOT);
        }
    }

    /** One replica's answers. */
    public interface Responder {
        void answer(Question question, ByteReader request, OutputStream reply) throws IOException;
    }

    /** Reads a reply. */
    public interface ReplyReader<T> {
        T read(DataInputStream reply) throws IOException;
    }

    public Peers(Transport transport) {
        this.transport = transport;
        this.routes = Stream.of(Question.values())
                .map(question ->
                        transport.serve(question.route(), (request, reply) -> answer(question, request, reply)))
                .toList();
    }

    /** Lets peers reach a replica of this node. */
    public Registration offer(Source source, Responder responder) {
        open.put(source, responder);
        return () -> open.remove(source, responder);
    }

    public boolean isOnThisNode(Source source) {
        return open.containsKey(source);
    }

    /** Asks a replica, which may be silent for at most {@code timeout} at a time. */
    public <T> T ask(
            Source source,
            Optional<Address> address,
            Question question,
            Consumer<ByteWriter> contents,
            Duration timeout,
            ReplyReader<T> reader) {
        byte[] request = REQUEST.seal(out -> {
            source.incarnation().write(out);
            out.writeString(source.replica());
            contents.accept(out);
        });
        try (DataInputStream reply = new DataInputStream(call(source, address, question, request, timeout))) {
            T result = reader.read(reply);
            // Reading the end lets the transport check it, and use the connection again.
            if (reply.read() >= 0) {
                throw new PandoException(
                        ErrorCode.CORRUPTED_DATA,
                        "The reply of replica %s goes on past its end".formatted(source.replica()));
            }
            return result;
        } catch (IOException e) {
            throw new PandoException(
                    ErrorCode.NETWORK_ERROR,
                    "The reply of replica %s was cut short: %s".formatted(source.replica(), e),
                    e);
        }
    }

    @Override
    public void close() {
        routes.forEach(Registration::close);
    }

    private InputStream call(
            Source source, Optional<Address> address, Question question, byte[] request, Duration timeout)
            throws IOException {
        if (isOnThisNode(source)) {
            ByteArrayOutputStream reply = new ByteArrayOutputStream();
            answer(question, request, reply);
            return new ByteArrayInputStream(reply.toByteArray());
        }
        return transport.call(
                address.orElseThrow(() -> new PandoException(
                        ErrorCode.ALL_CONNECTION_TRIES_FAILED,
                        "Replica %s has no HTTP port".formatted(source.replica()))),
                question.route(),
                request,
                timeout);
    }

    private void answer(Question question, byte[] request, OutputStream reply) throws IOException {
        ByteReader in = REQUEST.open(request, "A request from another replica");
        Source source = new Source(Hash128.read(in), in.readString());
        Responder responder = open.get(source);
        if (responder == null) {
            throw new PandoException(
                    ErrorCode.ALL_CONNECTION_TRIES_FAILED,
                    "Replica %s is not open on its node".formatted(source.replica()));
        }
        responder.answer(question, in, reply);
    }
}
