package dev.pando.core.internal.binary;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** SipHash-2-4 with a key of zeros. Partition ids are made of it, so its values never change. */
public final class SipHash {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private long v0 = 0x736F_6D65_7073_6575L;
    private long v1 = 0x646F_7261_6E64_6F6DL;
    private long v2 = 0x6C79_6765_6E65_7261L;
    private long v3 = 0x7465_6462_7974_6573L;

    private SipHash() {}

    public static long hash(byte[] bytes, int start, int length) {
        return hash(new SipHash(), bytes, start, length);
    }

    /** ClickHouse's 128-bit form, which is the two halves of the final state and not the reference's. */
    public static void hash128(byte[] bytes, int start, int length, ByteWriter out) {
        SipHash state = new SipHash();
        long folded = hash(state, bytes, start, length);
        out.writeLong(state.v0 ^ state.v1);
        out.writeLong(folded ^ state.v0 ^ state.v1);
    }

    public static byte[] hash128(byte[] message) {
        ByteWriter hash = new ByteWriter(2 * Long.BYTES);
        hash128(message, 0, message.length, hash);
        return hash.toByteArray();
    }

    private static long hash(SipHash state, byte[] bytes, int start, int length) {
        int whole = length & ~7;
        for (int i = 0; i < whole; i += 8) {
            state.absorb((long) LONGS.get(bytes, start + i));
        }
        long rest = 0;
        for (int i = length - 1; i >= whole; i--) {
            rest = (rest << 8) | (bytes[start + i] & 0xFFL);
        }
        return state.finish(rest, length);
    }

    public static long combine(long first, long second) {
        SipHash state = new SipHash();
        state.absorb(first);
        state.absorb(second);
        return state.finish(0, 16);
    }

    private void absorb(long word) {
        v3 ^= word;
        mix(2);
        v0 ^= word;
    }

    private long finish(long rest, long length) {
        absorb(rest | (length << 56));
        v2 ^= 0xFF;
        mix(4);
        return v0 ^ v1 ^ v2 ^ v3;
    }

    private void mix(int rounds) {
        for (int round = 0; round < rounds; round++) {
            v0 += v1;
            v2 += v3;
            v1 = Long.rotateLeft(v1, 13) ^ v0;
            v3 = Long.rotateLeft(v3, 16) ^ v2;
            v0 = Long.rotateLeft(v0, 32) + v3;
            v2 += v1;
            v1 = Long.rotateLeft(v1, 17) ^ v2;
            v3 = Long.rotateLeft(v3, 21) ^ v0;
            v2 = Long.rotateLeft(v2, 32);
        }
    }
}
