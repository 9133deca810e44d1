package dev.pando.testkit.internal.seam.network;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork.Call;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork.Fault;
import dev.pando.testkit.internal.seam.scheduler.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** The callee's end of a reply. Once it has ended in any way, nothing more reaches the caller. */
final class ReplySender extends OutputStream {
    private static final int CHUNK_BYTES = 64 * 1024;

    private final SimulatedNetwork network;
    private final Call call;
    private final Fault fault;
    private final ReplyStream receiver;
    private final Wire wire;
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private boolean ended;

    ReplySender(SimulatedNetwork network, Call call, Fault fault, ReplyStream receiver) {
        this.network = network;
        this.call = call;
        this.fault = fault;
        this.receiver = receiver;
        this.wire = new Wire(network.simulation(), network::delay);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        buffer.write(bytes, offset, length);
        if (buffer.size() >= CHUNK_BYTES) {
            flush();
        }
    }

    @Override
    public void flush() throws IOException {
        if (receiver.isClosed()) {
            throw new IOException("The caller of %s has gone".formatted(call.route()));
        }
        sendBuffer(/* isLast= */ false);
    }

    void finish() {
        sendBuffer(/* isLast= */ true);
        send(receiver::end);
        ended = true;
    }

    void fail(PandoException failure) {
        if (fault == Fault.CUT_REPLY) {
            breakOff();
        }
        send(() -> receiver.fail(new PandoException(failure.code(), failure.reason())));
        ended = true;
    }

    /** Ends the reply so that the caller hears of a broken connection, or hears nothing at all. */
    void lose() {
        if (network.random().nextBoolean()) {
            breakOff();
        }
        ended = true;
    }

    /** Ends the reply with a broken connection. */
    void breakOff() {
        if (!ended && !network.isCut(call.to(), call.from())) {
            wire.send(() -> receiver.fail(new PandoException(
                    ErrorCode.NETWORK_ERROR,
                    "The connection to %s broke during %s".formatted(call.to(), call.route()))));
        }
        ended = true;
    }

    private void sendBuffer(boolean isLast) {
        boolean cuts = fault == Fault.CUT_REPLY && (isLast || network.random().nextBoolean());
        byte[] chunk =
                Arrays.copyOf(buffer.toByteArray(), cuts ? network.random().nextInt(buffer.size() + 1) : buffer.size());
        buffer.reset();
        network.countReply(chunk.length);
        if (chunk.length > 0) {
            send(() -> receiver.add(chunk));
        }
        if (cuts) {
            breakOff();
        }
    }

    private void send(Runnable arrival) {
        if (fault == Fault.LOST_REPLY || network.isCut(call.to(), call.from())) {
            lose();
        }
        if (!ended) {
            wire.send(arrival);
        }
    }
}
