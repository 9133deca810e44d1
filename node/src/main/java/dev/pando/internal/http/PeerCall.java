package dev.pando.internal.http;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkClock;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.io.Content;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request in flight, and the body of its response as a blocking stream.
 *
 * <p>Silence is timed here, and only while the caller waits. Jetty's idle timeout would also run while a slow caller
 * holds the peer back. Jetty is never called with this object's lock held.
 */
final class PeerCall extends InputStream {
    private static final int READ_AHEAD_BYTES = 256 * 1024;

    /** A caller often has the last byte that it wants just before Jetty sees the response end. */
    private static final Duration LINGER = Duration.ofMillis(10);

    private final Request request;
    private final String description;
    private final Duration timeout;
    private final Clock clock = new JdkClock();

    private final Deque<ByteBuffer> received = new ArrayDeque<>();
    private int receivedBytes;
    private @Nullable Runnable resume;
    private @Nullable Response response;
    private @Nullable Throwable failure;
    private boolean begun;
    private boolean complete;
    private Deadline silenceEnds;

    PeerCall(Request request, String description, Duration timeout) {
        this.request = request;
        this.description = description;
        this.timeout = timeout;
        this.silenceEnds = clock.deadline(timeout);
    }

    /** Sends the request. {@code whenOver} runs once the network has no more part in this call. */
    void send(Runnable whenOver) {
        request.idleTimeout(0, TimeUnit.MILLISECONDS)
                .onRequestBegin(sent -> progress(() -> begun = true))
                .onRequestContent((sent, piece) -> progress(() -> {}))
                .onResponseHeaders(head -> progress(() -> response = head))
                .onResponseContentAsync((head, chunk, demand) -> receive(chunk, demand))
                .send(result -> {
                    whenOver.run();
                    progress(() -> end(result));
                });
    }

    private synchronized void progress(Runnable change) {
        change.run();
        silenceEnds = clock.deadline(timeout);
        notifyAll();
    }

    private void receive(Content.Chunk chunk, Runnable demand) {
        ByteBuffer copy = ByteBuffer.allocate(chunk.remaining())
                .put(chunk.getByteBuffer())
                .flip();
        progress(() -> {
            if (copy.hasRemaining()) {
                received.add(copy);
                receivedBytes += copy.remaining();
            }
            resume = demand;
        });
        resumeIfRoom();
    }

    private void resumeIfRoom() {
        Runnable demand;
        synchronized (this) {
            if (resume == null || receivedBytes >= READ_AHEAD_BYTES) {
                return;
            }
            demand = resume;
            resume = null;
        }
        demand.run();
    }

    private void end(Result result) {
        complete = true;
        if (failure == null) {
            failure = result.getResponseFailure();
        }
    }

    /** Waits for the status and the headers. */
    Response awaitResponse() {
        await(() -> response != null);
        synchronized (this) {
            return requireNonNull(response);
        }
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (length == 0) {
            return 0;
        }
        await(() -> !received.isEmpty() || (complete && failure == null));
        int count = take(into, offset, length);
        resumeIfRoom();
        return count;
    }

    private synchronized int take(byte[] into, int offset, int length) {
        ByteBuffer first = received.peek();
        if (first == null) {
            return -1;
        }
        int count = Math.min(length, first.remaining());
        if (!first.get(into, offset, count).hasRemaining()) {
            received.remove();
        }
        receivedBytes -= count;
        return count;
    }

    private void await(BooleanSupplier condition) {
        Throwable cause = failureBefore(condition);
        if (cause == null) {
            return;
        }
        // Aborted first, so that a request which has not begun by the next line never will.
        abort(cause);
        throw error(cause);
    }

    private synchronized @Nullable Throwable failureBefore(BooleanSupplier condition) {
        silenceEnds = clock.deadline(timeout);
        while (!condition.getAsBoolean()) {
            if (failure != null) {
                return failure;
            }
            if (silenceEnds.hasPassed()) {
                return new PandoException(ErrorCode.SOCKET_TIMEOUT, "silent for %d ms".formatted(timeout.toMillis()));
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, silenceEnds.remaining().toNanos());
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
                return interrupt;
            }
        }
        return null;
    }

    private synchronized PandoException error(Throwable cause) {
        ErrorCode code = cause instanceof PandoException own ? own.code() : ErrorCode.NETWORK_ERROR;
        String reason = cause instanceof PandoException own ? own.reason() : cause.toString();
        return new PandoException(
                begun ? code : ErrorCode.ALL_CONNECTION_TRIES_FAILED, description + " failed: " + reason, cause);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It only tells whether the exchange had already ended.
    void abort(Throwable cause) {
        synchronized (this) {
            if (complete) {
                return;
            }
            if (failure == null) {
                failure = cause;
            }
            notifyAll();
        }
        request.abort(cause);
    }

    /** Gives up the connection, unless the response ends within a moment and so returns it to the pool. */
    @Override
    public void close() {
        linger();
        abort(new IOException("The caller closed the reply"));
    }

    private synchronized void linger() {
        Deadline deadline = clock.deadline(LINGER);
        try {
            while (!complete && failure == null && receivedBytes < READ_AHEAD_BYTES && !deadline.hasPassed()) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline.remaining().toNanos());
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }
}
