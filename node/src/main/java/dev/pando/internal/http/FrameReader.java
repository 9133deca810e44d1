package dev.pando.internal.http;

import static dev.pando.internal.http.PeerProtocol.FRAME_HEADER_BYTES;
import static dev.pando.internal.http.PeerProtocol.MAX_PAYLOAD_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Reads a reply in the frames of {@link PeerProtocol}. No byte is returned before its checksum has been verified, and
 * once a read has failed, every read fails.
 */
final class FrameReader extends InputStream {
    private final InputStream in;
    private final Address peer;
    private final CRC32C checksum = new CRC32C();
    private final byte[] header = new byte[FRAME_HEADER_BYTES];
    private byte[] payload = new byte[0];
    private int position;
    private int limit;
    private boolean ended;
    private @Nullable PandoException failure;

    FrameReader(InputStream in, Address peer) {
        this.in = in;
        this.peer = peer;
    }

    @Override
    public int read() {
        return hasData() ? payload[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (length == 0) {
            return 0;
        }
        if (!hasData()) {
            return -1;
        }
        int count = Math.min(length, available());
        System.arraycopy(payload, position, into, offset, count);
        position += count;
        return count;
    }

    @Override
    public int available() {
        return limit - position;
    }

    private boolean hasData() {
        while (position == limit && !ended) {
            advance();
        }
        return !ended;
    }

    /** Reads the next frame, and throws if it is an error. */
    void advance() {
        if (failure == null) {
            try {
                readFrame();
                return;
            } catch (IOException | PandoException thrown) {
                failure = PeerProtocol.asError(thrown);
            }
        }
        throw failure;
    }

    private void readFrame() throws IOException {
        readFully(header, header.length);
        int length = ByteBuffer.wrap(header).getInt(1);
        if (length < 0 || length > MAX_PAYLOAD_BYTES) {
            throw broken("is damaged: a frame claims %d bytes".formatted(length));
        }
        if (payload.length < length + Integer.BYTES) {
            payload = new byte[length + Integer.BYTES];
        }
        readFully(payload, length + Integer.BYTES);
        checksum.update(header);
        checksum.update(payload, 0, length);
        if (ByteBuffer.wrap(payload).getInt(length) != (int) checksum.getValue()) {
            throw broken("is damaged: its checksum does not match");
        }
        switch (header[0]) {
            case PeerProtocol.DATA -> {
                position = 0;
                limit = length;
            }
            case PeerProtocol.END -> ended = true;
            case PeerProtocol.ERROR -> throw handlerError(length);
            default -> throw broken("has a frame of unknown kind " + header[0]);
        }
    }

    private PandoException handlerError(int length) {
        int number = ByteBuffer.wrap(payload).getInt(0);
        String reason = new String(payload, Integer.BYTES, length - Integer.BYTES, UTF_8);
        return ErrorCode.ofNumber(number)
                .map(code -> new PandoException(code, reason))
                .orElseGet(() -> broken("is an error of unknown code %d: %s".formatted(number, reason)));
    }

    private void readFully(byte[] into, int length) throws IOException {
        if (in.readNBytes(into, 0, length) < length) {
            throw broken("was cut short");
        }
    }

    /** The handler has run, but how it ended is unknown; NETWORK_ERROR is the code that says so. */
    private PandoException broken(String how) {
        return new PandoException(ErrorCode.NETWORK_ERROR, "The reply from %s %s".formatted(peer, how));
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
