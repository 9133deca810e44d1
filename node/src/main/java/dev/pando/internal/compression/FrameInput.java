package dev.pando.internal.compression;

import com.github.luben.zstd.ZstdException;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.function.hash.CityHash128;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import net.jpountz.lz4.LZ4Exception;

/** Reads {@link Frames}. */
final class FrameInput extends InputStream {

    private final InputStream source;
    private final String name;
    private byte[] plain = new byte[0];
    private int position;

    /** Takes the name of the source, for errors. */
    FrameInput(InputStream source, String name) {
        this.name = name;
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
        if (!FrameCodecs.knows(method)) {
            throw FrameCodecs.unknown(method, name);
        }
        if (size < 0 || size > Frames.MOST_BYTES || plainSize > Frames.MOST_BYTES) {
            throw new PandoException(
                    ErrorCode.TOO_LARGE_SIZE_COMPRESSED,
                    "A frame of %s has %d bytes, of %d compressed. The limit is 32 MiB"
                            .formatted(name, plainSize, size));
        }
        // Memory is taken as the bytes arrive, not as the header asks.
        byte[] data = whole(source.readNBytes((int) size), size);
        byte[] frame = Arrays.copyOf(head, head.length + data.length);
        System.arraycopy(data, 0, frame, head.length, data.length);
        if (!CityHash128.of(frame, Frames.CHECKSUM_BYTES, frame.length - Frames.CHECKSUM_BYTES)
                .equals(checksum)) {
            throw new PandoException(
                    ErrorCode.CHECKSUM_DOESNT_MATCH, "A frame of %s does not match its checksum".formatted(name));
        }
        try {
            return whole(FrameCodecs.decode(method, data, (int) plainSize, name), plainSize);
        } catch (IndexOutOfBoundsException
                | BufferUnderflowException
                | IllegalArgumentException
                | LZ4Exception
                | ZstdException e) {
            throw new PandoException(
                    ErrorCode.CANNOT_DECOMPRESS, "A frame of %s is malformed: %s".formatted(name, e), e);
        }
    }

    private static byte[] whole(byte[] bytes, long expected) throws EOFException {
        if (bytes.length != expected) {
            throw new EOFException("a frame has %d bytes where %d are due".formatted(bytes.length, expected));
        }
        return bytes;
    }
}
