package dev.pando.core.type;

/** The ways in which values are held in memory. Each has one column class and one builder. */
public enum Representation {
    /** 64-bit integers: all integers, dates and times, enums, IPv4, and decimals of up to 18 digits, unscaled. */
    LONG,
    /** Doubles; a Float32 is held as the double of equal value. */
    DOUBLE,
    /** Pairs of longs: decimals of over 18 digits, UUID and IPv6. */
    WIDE,
    /** Runs of bytes: strings, and the serialized states of aggregate functions. */
    BYTES,
    /** A null mask over values of another representation. */
    NULLABLE,
    /** Offsets into a column of elements: arrays, and maps as arrays of pairs. */
    ARRAY,
    /** A column for each element. */
    TUPLE
}
