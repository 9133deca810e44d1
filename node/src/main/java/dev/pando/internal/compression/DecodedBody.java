package dev.pando.internal.compression;

import com.github.luben.zstd.ZstdException;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.List;
import net.jpountz.lz4.LZ4Exception;

/**
 * A request's body without its codings. One that is damaged, cut short or suspiciously small for what it holds fails
 * with a {@link PandoException}, and never just ends. Closing it leaves the source open.
 */
public final class DecodedBody extends InputStream {
    private static final long FREE_BYTES = 64L << 20;

    /** Twice what gzip can reach. */
    private static final long MOST_EXPANSION = 2000;

    private final Source source;
    private final List<Coding> codings;
    private InputStream decoded;
    private boolean isStarted;
    private long decodedBytes;

    /** Takes the codings in the order in which they are undone. */
    public DecodedBody(InputStream body, List<Coding> codings) {
        this.source = new Source(body);
        this.codings = codings;
        this.decoded = source;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        int count;
        try {
            start();
            count = decoded.read(bytes, offset, length);
        } catch (IOException | LZ4Exception | ZstdException e) {
            throw new PandoException(
                    ErrorCode.CANNOT_DECOMPRESS, "Cannot decompress the request's body: " + e.getMessage(), e);
        }
        decodedBytes += Math.max(0, count);
        if (decodedBytes > FREE_BYTES + MOST_EXPANSION * source.bytesRead) {
            throw new PandoException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%d bytes of the request decompress to over %d. Past 64 MiB, a body may grow at most %d times"
                            .formatted(source.bytesRead, decodedBytes, MOST_EXPANSION));
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        decoded.close();
    }

    /** Clients name a coding for a request that has no body too. */
    private void start() throws IOException {
        if (!isStarted) {
            isStarted = true;
            for (Coding coding : source.isEmpty() ? List.<Coding>of() : codings) {
                decoded = coding.decompressing(decoded);
            }
        }
    }

    /** At the end of a member, gzip takes an IOException or a pause in the network for the end of the body. */
    private static final class Source extends InputStream {
        private final PushbackInputStream body;
        private long bytesRead;

        Source(InputStream body) {
            this.body = new PushbackInputStream(body);
        }

        boolean isEmpty() throws IOException {
            int first = read();
            if (first >= 0) {
                body.unread(first);
            }
            return first < 0;
        }

        @Override
        public int available() {
            return 1;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            try {
                int count = body.read(bytes, offset, length);
                bytesRead += Math.max(0, count);
                return count;
            } catch (IOException e) {
                throw new PandoException(ErrorCode.CANNOT_READ_ALL_DATA, "The request's body was cut short: " + e, e);
            }
        }
    }
}
