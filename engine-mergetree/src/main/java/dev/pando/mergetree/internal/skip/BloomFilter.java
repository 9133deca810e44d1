package dev.pando.mergetree.internal.skip;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.function.LongConsumer;

/** A set of hashes that may claim some which were never added. It is probed in place, in the bytes that were read. */
public final class BloomFilter implements LongConsumer {
    private final int hashes;
    private final int length;
    private final int start;
    private final byte[] bytes;

    private BloomFilter(int hashes, int length, int start, byte[] bytes) {
        this.hashes = hashes;
        this.length = length;
        this.start = start;
        this.bytes = bytes;
    }

    static BloomFilter empty(int length, int hashes) {
        return new BloomFilter(hashes, length, 0, new byte[length]);
    }

    static BloomFilter read(ByteReader in) {
        int hashes = in.readByte();
        int length = in.readVarInt();
        return new BloomFilter(hashes, length, in.skip(length), in.array());
    }

    void write(ByteWriter out) {
        out.writeByte(hashes);
        out.writeVarLong(length);
        out.write(bytes, start, length);
    }

    /** Adds a hash. */
    @Override
    public void accept(long hash) {
        for (int probe = 0; probe < hashes; probe++) {
            int bit = bit(hash, probe);
            int at = start + (bit >>> 3);
            bytes[at] = (byte) (bytes[at] | (1 << (bit & 7)));
        }
    }

    public boolean mayContainAll(long[] wanted) {
        for (long hash : wanted) {
            for (int probe = 0; probe < hashes; probe++) {
                int bit = bit(hash, probe);
                if ((bytes[start + (bit >>> 3)] & (1 << (bit & 7))) == 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private int bit(long hash, int probe) {
        long mixed = hash + probe * Long.rotateLeft(hash, Integer.SIZE);
        return (int) (((mixed >>> Integer.SIZE) * length * Byte.SIZE) >>> Integer.SIZE);
    }
}
