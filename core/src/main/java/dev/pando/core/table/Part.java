package dev.pando.core.table;

/** An immutable run of rows from one partition, in the order of the table's sorting key. */
public interface Part {
    /** Returns the name, as in ClickHouse: partition, first block, last block, level and, once mutated, a version. */
    String name();

    String partitionId();

    long rows();

    long bytesOnDisk();

    /** Returns a hash of the part's bytes, in hexadecimal. Physically consistent replicas agree on it. */
    String checksum();
}
