package dev.pando.internal.compression;

import com.github.luben.zstd.Zstd;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.function.hash.CityHash128;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads {@link Frames}. */
final class FrameInput extends InputStream {
    private static final int MOST_BYTES = 32 << 20;

    private final InputStream source;
    private byte[] plain = new byte[0];
    private int position;

    FrameInput(InputStream source) {
        this.source = source;
    }

    @Override
    public int read() throws IOException {
        return fill() ? plain[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, plain.length - position);
        System.arraycopy(plain, position, bytes, offset, count);
        position += count;
        return count;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private boolean fill() throws IOException {
        while (position == plain.length) {
            byte[] head = source.readNBytes(Frames.DATA_START);
            if (head.length == 0) {
                return false;
            }
            plain = decode(whole(head, Frames.DATA_START));
            position = 0;
        }
        return true;
    }

    private byte[] decode(byte[] head) throws IOException {
        ByteBuffer fields = Frames.fields(head);
        CityHash128 checksum = new CityHash128(fields.getLong(), fields.getLong());
        byte method = fields.get();
        long size = Integer.toUnsignedLong(fields.getInt()) - Frames.HEADER_BYTES;
        long plainSize = Integer.toUnsignedLong(fields.getInt());
        if (method != Frames.NONE && method != Frames.LZ4 && method != Frames.ZSTD) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_COMPRESSION_METHOD,
                    "A frame of the request has the method 0x%02x, which is none of NONE, LZ4 and ZSTD. Is the body compressed, as decompress=1 says?"
                            .formatted(method));
        }
        if (size < 0 || size > MOST_BYTES || plainSize > MOST_BYTES) {
            throw new PandoException(
                    ErrorCode.TOO_LARGE_SIZE_COMPRESSED,
                    "A frame of the request has %d bytes, of %d compressed. The limit is 32 MiB"
                            .formatted(plainSize, size));
        }
        // Memory is taken as the bytes arrive, not as the header asks.
        byte[] data = whole(source.readNBytes((int) size), size);
        byte[] frame = Arrays.copyOf(head, head.length + data.length);
        System.arraycopy(data, 0, frame, head.length, data.length);
        if (!CityHash128.of(frame, Frames.CHECKSUM_BYTES, frame.length - Frames.CHECKSUM_BYTES)
                .equals(checksum)) {
            throw new PandoException(
                    ErrorCode.CHECKSUM_DOESNT_MATCH, "A frame of the request does not match its checksum");
        }
        byte[] decoded = switch (method) {
            case Frames.LZ4 -> Frames.LZ4_FACTORY.safeDecompressor().decompress(data, (int) plainSize);
            case Frames.ZSTD -> Zstd.decompress(data, (int) plainSize);
            default -> data;
        };
        return whole(decoded, plainSize);
    }

    private static byte[] whole(byte[] bytes, long expected) throws EOFException {
        if (bytes.length != expected) {
            throw new EOFException("a frame has %d bytes where %d are due".formatted(bytes.length, expected));
        }
        return bytes;
    }
}
