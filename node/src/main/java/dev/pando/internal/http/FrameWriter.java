package dev.pando.internal.http;

import static dev.pando.internal.http.PeerProtocol.FRAME_HEADER_BYTES;
import static dev.pando.internal.http.PeerProtocol.MAX_PAYLOAD_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Writes a reply in the frames of {@link PeerProtocol}. */
final class FrameWriter extends OutputStream {
    private static final int FIRST_BUFFER_BYTES = 2048;
    private static final int PAYLOAD_END = FRAME_HEADER_BYTES + MAX_PAYLOAD_BYTES;

    private final OutputStream out;
    private final CRC32C checksum = new CRC32C();
    /** Small until a reply turns out to need more. Its last bytes are kept for the checksum. */
    private ByteBuffer frame = ByteBuffer.allocate(FIRST_BUFFER_BYTES);

    FrameWriter(OutputStream out) {
        this.out = out;
        frame.position(FRAME_HEADER_BYTES);
    }

    @Override
    public void write(int value) throws IOException {
        makeRoom();
        frame.put((byte) value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int piece = Math.min(length - done, makeRoom());
            frame.put(bytes, offset + done, piece);
            done += piece;
        }
    }

    /** Sends a frame even if it is empty, which shows a waiting caller that the handler is alive. */
    @Override
    public void flush() throws IOException {
        emit(PeerProtocol.DATA);
        out.flush();
    }

    void finish() throws IOException {
        emit(PeerProtocol.DATA);
        emit(PeerProtocol.END);
    }

    /** Ends the reply with an error, in place of the data that is not yet in a frame. */
    void fail(PandoException error) throws IOException {
        byte[] reason = error.reason().getBytes(UTF_8);
        grow();
        frame.position(FRAME_HEADER_BYTES).putInt(error.code().number());
        frame.put(reason, 0, Math.min(reason.length, PAYLOAD_END - frame.position()));
        emit(PeerProtocol.ERROR);
    }

    private int makeRoom() throws IOException {
        if (frame.position() == PAYLOAD_END) {
            emit(PeerProtocol.DATA);
        } else if (frame.remaining() == Integer.BYTES) {
            grow();
        }
        return frame.remaining() - Integer.BYTES;
    }

    private void grow() {
        frame = ByteBuffer.allocate(PAYLOAD_END + Integer.BYTES).put(frame.flip());
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer is allocated here, at offset 0.
    private void emit(byte kind) throws IOException {
        frame.put(0, kind).putInt(1, frame.position() - FRAME_HEADER_BYTES);
        checksum.update(frame.array(), 0, frame.position());
        int length = frame.putInt((int) checksum.getValue()).position();
        frame.position(FRAME_HEADER_BYTES);
        out.write(frame.array(), 0, length);
    }
}
