package dev.pando.query.internal.function.hash;

import static java.lang.Long.rotateRight;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** CityHash64 at version 1.0.2, which ClickHouse froze. The libraries have only later versions, whose results differ. */
final class CityHash {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final long K0 = 0xC3A5_C85C_97CB_3127L;
    static final long K1 = 0xB492_B66F_BE98_F273L;
    private static final long K2 = 0x9AE1_6A3B_2F90_404FL;
    static final long K3 = 0xC949_D7C7_509E_6557L;
    private static final long COMBINING_FACTOR = 0x9DDF_EA08_EB38_2D69L;

    private CityHash() {}

    static long hash(byte[] bytes, int start, int length) {
        int end = start + length;
        if (length > 64) {
            return ofBlocks(bytes, start, length);
        }
        if (length > 32) {
            long head = word(bytes, start) + (length + word(bytes, end - 16)) * K0;
            long tail = word(bytes, start + 16) + word(bytes, end - 32);
            long headSpread = spread(head, bytes, start + 8);
            long mixed = fold((sum(head, bytes, start + 8) + spread(tail, bytes, end - 24)) * K2
                    + (sum(tail, bytes, end - 24) + headSpread) * K0);
            return fold(mixed * K0 + headSpread) * K2;
        }
        if (length > 16) {
            long first = word(bytes, start) * K1;
            long second = word(bytes, start + 8);
            long last = word(bytes, end - 8) * K2;
            return combine(
                    rotateRight(first - second, 43) + rotateRight(last, 30) + word(bytes, end - 16) * K0,
                    first + rotateRight(second ^ K3, 20) - last + length);
        }
        if (length > 8) {
            long last = word(bytes, end - 8);
            return combine(word(bytes, start), rotateRight(last + length, length)) ^ last;
        }
        if (length >= 4) {
            return combine(length + (halfWord(bytes, start) << 3), halfWord(bytes, end - 4));
        }
        if (length == 0) {
            return K2;
        }
        long front = (bytes[start] & 0xFFL) + ((bytes[start + length / 2] & 0xFFL) << 8);
        long back = length + ((bytes[end - 1] & 0xFFL) << 2);
        return fold((front * K2) ^ (back * K3)) * K2;
    }

    static long combine(long first, long second) {
        return fold((second ^ fold((first ^ second) * COMBINING_FACTOR)) * COMBINING_FACTOR) * COMBINING_FACTOR;
    }

    /** The state is three words, and a pair of words for each half of a 64-byte block. The last block seeds it. */
    private static long ofBlocks(byte[] bytes, int start, int length) {
        int end = start + length;
        long y = word(bytes, end - 16) ^ K1;
        long frontSum = halfSum(bytes, end - 64, length);
        long frontMix = halfMix(bytes, end - 64, length, y);
        long backSum = halfSum(bytes, end - 32, length * K1);
        long backMix = halfMix(bytes, end - 32, length * K1, K0);
        long z = (word(bytes, end - 56) ^ K0) + fold(frontMix) * K1;
        long x = rotateRight(z + word(bytes, start), 39) * K1;
        y = rotateRight(y, 33) * K1;
        for (int block = start; block + 64 < end; block += 64) {
            long nextZ = (rotateRight(x + y + frontSum + word(bytes, block + 16), 37) * K1) ^ backMix;
            y = (rotateRight(y + frontMix + word(bytes, block + 48), 42) * K1) ^ frontSum;
            x = rotateRight(z ^ backSum, 33);
            z = nextZ;
            frontSum = halfSum(bytes, block, frontMix * K1);
            frontMix = halfMix(bytes, block, frontMix * K1, z + backSum);
            backSum = halfSum(bytes, block + 32, x + backMix);
            backMix = halfMix(bytes, block + 32, x + backMix, y);
        }
        return combine(combine(frontSum, backSum) + fold(y) * K1 + z, combine(frontMix, backMix) + x);
    }

    static long halfSum(byte[] bytes, int at, long seed) {
        return sum(seed + word(bytes, at), bytes, at + 8);
    }

    static long halfMix(byte[] bytes, int at, long seed, long secondSeed) {
        long first = seed + word(bytes, at);
        return first
                + rotateRight(secondSeed + first + word(bytes, at + 24), 21)
                + rotateRight(first + word(bytes, at + 8) + word(bytes, at + 16), 44);
    }

    private static long sum(long seed, byte[] bytes, int at) {
        return seed + word(bytes, at) + word(bytes, at + 8) + word(bytes, at + 16);
    }

    private static long spread(long seed, byte[] bytes, int at) {
        long withFirst = seed + word(bytes, at);
        return rotateRight(seed + word(bytes, at + 16), 52)
                + rotateRight(seed, 37)
                + rotateRight(withFirst, 7)
                + rotateRight(withFirst + word(bytes, at + 8), 31);
    }

    static long fold(long value) {
        return value ^ (value >>> 47);
    }

    static long word(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    private static long halfWord(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at) & 0xFFFF_FFFFL;
    }
}
