package dev.pando.core.type;

/** Integers of up to 64 bits, and Bool, a UInt8 that is written as a word. A UInt64 is held as its 64 bits. */
public enum IntegerType implements DataType {
    UINT8("UInt8", 8, false),
    UINT16("UInt16", 16, false),
    UINT32("UInt32", 32, false),
    UINT64("UInt64", 64, false),
    INT8("Int8", 8, true),
    INT16("Int16", 16, true),
    INT32("Int32", 32, true),
    INT64("Int64", 64, true),
    BOOL("Bool", 8, false);

    private final String typeName;
    private final int bits;
    private final boolean signed;

    IntegerType(String typeName, int bits, boolean signed) {
        this.typeName = typeName;
        this.bits = bits;
        this.signed = signed;
    }

    /** Returns the narrowest type of at least {@code bits} bits, or the one of 64. */
    public static IntegerType of(int bits, boolean signed) {
        if (bits <= 8) {
            return signed ? INT8 : UINT8;
        }
        if (bits <= 16) {
            return signed ? INT16 : UINT16;
        }
        if (bits <= 32) {
            return signed ? INT32 : UINT32;
        }
        return signed ? INT64 : UINT64;
    }

    public int bits() {
        return bits;
    }

    public boolean isSigned() {
        return signed;
    }

    public long least() {
        return signed ? -1L << (bits - 1) : 0;
    }

    /** Returns the greatest value that a long holds as it is, which for UInt64 is half of the range. */
    public long greatestLong() {
        return this == BOOL ? 1 : bits == Long.SIZE ? Long.MAX_VALUE : (1L << (signed ? bits - 1 : bits)) - 1;
    }

    /** Keeps the low bits of {@code value} that fit this type, as a cast does. */
    public long wrap(long value) {
        int unused = Long.SIZE - bits;
        return signed ? value << unused >> unused : value << unused >>> unused;
    }

    @Override
    public Representation representation() {
        return Representation.LONG;
    }

    @Override
    public String toString() {
        return typeName;
    }
}
