package dev.pando.testkit.internal.seam.network;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork.Call;
import dev.pando.testkit.internal.seam.scheduler.Signal;
import dev.pando.testkit.internal.seam.scheduler.SimulatedProcess;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The caller's end of a reply. */
final class ReplyStream extends InputStream {
    private final SimulatedProcess process;
    private final Call call;
    private final Duration timeout;
    private final Signal arrived;
    private final Deque<ByteBuffer> chunks = new ArrayDeque<>();
    private Runnable whenClosed = () -> {};
    private @Nullable PandoException failure;
    private boolean ended;
    private boolean closed;

    ReplyStream(SimulatedProcess process, Call call, Duration timeout) {
        this.process = process;
        this.call = call;
        this.timeout = timeout;
        this.arrived = process.newSignal("the reply to " + call.route());
    }

    void add(byte[] chunk) {
        if (failure == null) {
            chunks.add(ByteBuffer.wrap(chunk));
            arrived.wakeAll();
        }
    }

    void end() {
        ended = true;
        arrived.wakeAll();
    }

    void fail(PandoException cause) {
        if (failure == null) {
            failure = cause;
            arrived.wakeAll();
        }
    }

    void whenClosed(Runnable action) {
        whenClosed = action;
    }

    boolean isClosed() {
        return closed || !process.isAlive();
    }

    /** Waits for the first of the reply, and closes the stream if that is a failure. */
    void awaitStart() {
        try {
            awaitBytesOrEnd();
        } catch (PandoException e) {
            close();
            throw e;
        }
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, into.length);
        if (length == 0) {
            return 0;
        }
        awaitBytesOrEnd();
        ByteBuffer chunk = chunks.peek();
        if (chunk == null) {
            return -1;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(into, offset, count);
        if (!chunk.hasRemaining()) {
            chunks.remove();
        }
        return count;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            whenClosed.run();
        }
    }

    private void awaitBytesOrEnd() {
        if (!arrived.awaitUntil(() -> !chunks.isEmpty() || ended || failure != null, timeout)) {
            failure = new PandoException(
                    ErrorCode.SOCKET_TIMEOUT,
                    "%s was silent for %s during %s".formatted(call.to(), timeout, call.route()));
        }
        if (chunks.isEmpty() && failure != null) {
            throw new PandoException(failure.code(), failure.reason());
        }
    }
}
