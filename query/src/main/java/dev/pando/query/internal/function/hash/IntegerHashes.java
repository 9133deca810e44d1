package dev.pando.query.internal.function.hash;

/** ClickHouse's hashes of one integer: Thomas Wang's mix and MurmurHash3's finalizer, each with a salt. */
public final class IntegerHashes {
    private IntegerHashes() {}

    static long hash32(long value) {
        long bits = value ^ 0x75D9_543D_E018_BF45L;
        bits = ~bits + (bits << 18);
        bits = (bits ^ Long.rotateRight(bits, 31)) * 21;
        bits = (bits ^ Long.rotateRight(bits, 11)) * 65;
        return (bits ^ Long.rotateRight(bits, 22)) & 0xFFFF_FFFFL;
    }

    static long hash64(long value) {
        return mix(value ^ 0x4CF2_D2BA_AE6D_A887L);
    }

    /** The finalizer without a salt. */
    public static long mix(long value) {
        long bits = (value ^ (value >>> 33)) * 0xFF51_AFD7_ED55_8CCDL;
        bits = (bits ^ (bits >>> 33)) * 0xC4CE_B9FE_1A85_EC53L;
        return bits ^ (bits >>> 33);
    }
}
