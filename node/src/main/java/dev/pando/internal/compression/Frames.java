package dev.pando.internal.compression;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.lz4.LZ4Factory;

/**
 * ClickHouse's compressed frames. A frame is the CityHash128 of the rest (16 bytes), a method (1), the size of the rest
 * with this header (4), the size of the data (4), and the compressed data. Numbers are little-endian.
 */
final class Frames {
    static final int CHECKSUM_BYTES = 16;
    static final int HEADER_BYTES = 9;
    static final int DATA_START = CHECKSUM_BYTES + HEADER_BYTES;

    static final byte NONE = 0x02;
    static final byte LZ4 = (byte) 0x82;
    static final byte ZSTD = (byte) 0x90;

    static final LZ4Factory LZ4_FACTORY = LZ4Factory.fastestInstance();

    private Frames() {}

    static ByteBuffer fields(byte[] frame) {
        return ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
    }
}
