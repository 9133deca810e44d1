package dev.pando.query.internal.function.hash;

/** Austin Appleby's MurmurHash2 and MurmurHash64A, which hash4j lacks. */
final class MurmurHash2 {
    private static final int FACTOR_32 = 0x5BD1_E995;
    private static final long FACTOR_64 = 0xC6A4_A793_5BD1_E995L;

    private MurmurHash2() {}

    static int hash32(byte[] bytes, int start, int length, int seed) {
        int hash = seed ^ length;
        int whole = length & ~3;
        for (int i = 0; i < whole; i += 4) {
            int word = (int) littleEndian(bytes, start + i, 4) * FACTOR_32;
            hash = (hash * FACTOR_32) ^ ((word ^ (word >>> 24)) * FACTOR_32);
        }
        if (whole < length) {
            hash = (hash ^ (int) littleEndian(bytes, start + whole, length - whole)) * FACTOR_32;
        }
        hash = (hash ^ (hash >>> 13)) * FACTOR_32;
        return hash ^ (hash >>> 15);
    }

    static long hash64(byte[] bytes, int start, int length, long seed) {
        long hash = seed ^ (length * FACTOR_64);
        int whole = length & ~7;
        for (int i = 0; i < whole; i += 8) {
            long word = CityHash.word(bytes, start + i) * FACTOR_64;
            hash = (hash ^ ((word ^ (word >>> 47)) * FACTOR_64)) * FACTOR_64;
        }
        if (whole < length) {
            hash = (hash ^ littleEndian(bytes, start + whole, length - whole)) * FACTOR_64;
        }
        hash = (hash ^ (hash >>> 47)) * FACTOR_64;
        return hash ^ (hash >>> 47);
    }

    private static long littleEndian(byte[] bytes, int start, int count) {
        long value = 0;
        for (int i = count - 1; i >= 0; i--) {
            value = (value << 8) | (bytes[start + i] & 0xFFL);
        }
        return value;
    }
}
