package dev.pando.mergetree.internal.scan;

/**
 * The query settings that steer a scan.
 *
 * @param mostRows the most rows that may be left after pruning, or 0 for no limit
 */
public record ScanOptions(
        boolean usesPartition,
        boolean usesPrimaryKey,
        boolean requiresPartition,
        boolean requiresPrimaryKey,
        SkipIndexOptions skipIndexes,
        long mostRows) {}
