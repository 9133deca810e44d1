package dev.pando.mergetree.internal.encoding;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/** A run of bytes whose length the reader knows, under LZ4 if that makes it shorter. */
final class CompressedBytes {
    private static final int LEAST_BYTES_TO_COMPRESS = 128;

    /** Room for the worst case of compression must fit an array too. */
    private static final int MOST_BYTES_TO_COMPRESS = 1 << 30;

    /** Room after the last value, so that short ones can be read a word at a time. */
    private static final int SPARE_BYTES = 32;

    private CompressedBytes() {}

    static void write(ByteWriter out, byte[] bytes, int length) {
        int start = out.size();
        if (length >= LEAST_BYTES_TO_COMPRESS && length <= MOST_BYTES_TO_COMPRESS) {
            int room = Lz4.COMPRESSOR.maxCompressedLength(length);
            int target = out.allocate(Integer.BYTES + room) + Integer.BYTES;
            int compressed = Lz4.COMPRESSOR.compress(bytes, 0, length, out.array(), target, room);
            if (compressed < length) {
                ByteBuffer.wrap(out.array()).order(ByteOrder.LITTLE_ENDIAN).putInt(start, compressed);
                out.truncate(target + compressed);
                return;
            }
            out.truncate(start);
        }
        out.writeInt(length);
        out.write(bytes, 0, length);
    }

    /** Returns an array that starts with the bytes. */
    static byte[] read(ByteReader in, int length, ArraySupply arrays) {
        int stored = in.readInt();
        int start = in.skip(stored);
        byte[] bytes = arrays.bytes(length + SPARE_BYTES);
        if (stored == length) {
            System.arraycopy(in.array(), start, bytes, 0, length);
        } else if (Lz4.DECOMPRESSOR.decompress(in.array(), start, stored, bytes, 0, length) != length) {
            throw ByteReader.corrupted("compressed bytes have the wrong length");
        }
        return bytes;
    }

    /** Loads the native library, or else the Java codec, only once there is something to compress. */
    private static final class Lz4 {
        static final LZ4Compressor COMPRESSOR = LZ4Factory.fastestInstance().fastCompressor();
        static final LZ4SafeDecompressor DECOMPRESSOR =
                LZ4Factory.fastestInstance().safeDecompressor();
    }
}
