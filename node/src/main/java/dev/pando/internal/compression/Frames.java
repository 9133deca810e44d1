package dev.pando.internal.compression;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.lz4.LZ4Factory;

/**
 * ClickHouse's compressed frames. A frame is the CityHash128 of the rest (16 bytes), a method (1), the size of the rest
 * with this header (4), the size of the data (4), and the compressed data. Numbers are little-endian.
 */
public final class Frames {
    static final int CHECKSUM_BYTES = 16;
    static final int HEADER_BYTES = 9;
    static final int DATA_START = CHECKSUM_BYTES + HEADER_BYTES;

    static final byte NONE = 0x02;
    static final byte LZ4 = (byte) 0x82;
    static final byte ZSTD = (byte) 0x90;

    static final LZ4Factory LZ4_FACTORY = LZ4Factory.fastestInstance();

    static final int MOST_BYTES = 32 << 20;

    private Frames() {}

    public static byte[] compress(byte[] plain, int length) {
        ByteArrayOutputStream frames = new ByteArrayOutputStream();
        try (FrameOutput out = new FrameOutput(frames)) {
            out.write(plain, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return frames.toByteArray();
    }

    /** Takes the name of the frames' source, for errors. */
    public static InputStream decompress(InputStream frames, String name) {
        return new FrameInput(frames, name);
    }

    static ByteBuffer fields(byte[] frame) {
        return ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
    }
}
