package dev.pando.mergetree.internal.part;

import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.mergetree.internal.layout.Granules;

/**
 * The sizes of a part, as its metadata gives them.
 *
 * @param isOneFile whether all of its files are short enough to be kept in one
 * @param storedBytes the files of its columns and skip indexes
 * @param valueBytes its values before they are encoded; a number inside an array or a tuple counts as 8 bytes
 */
public record PartStatistics(
        String layout,
        int granules,
        boolean isOneFile,
        long storedBytes,
        long valueBytes,
        long primaryIndexBytes,
        PartitionBounds partition) {
    public static PartStatistics of(OpenPart part) {
        PartMetadata metadata = part.files().metadata();
        Granules granules = metadata.granules();
        long indexBytes = part.files().entry(PartMetadata.PRIMARY_INDEX_FILE).size();
        // Granules are measured in memory, where every number is widened to 8 bytes.
        long wideningPerRow = metadata.columns().stream()
                .mapToLong(column -> Long.BYTES - bits(column.type().nonNull()) / Byte.SIZE)
                .sum();
        return new PartStatistics(
                metadata.layout(),
                granules.count(),
                metadata.files().stream().allMatch(FileEntry::isEmbedded),
                metadata.files().stream().mapToLong(FileEntry::size).sum() - indexBytes,
                granules.bytes(0, granules.count())
                        - wideningPerRow * part.written().rows(),
                indexBytes,
                metadata.partition());
    }

    /** Returns the width of a type that is narrower than a long, and that of a long for any other. */
    private static int bits(DataType type) {
        if (type instanceof IntegerType integer) {
            return integer.bits();
        }
        if (type instanceof EnumType enumeration) {
            return enumeration.bits();
        }
        if (type instanceof DecimalType decimal) {
            return Math.min(Long.SIZE, decimal.bits());
        }
        if (type instanceof DateType) {
            return type == DateType.DATE ? Short.SIZE : Integer.SIZE;
        }
        return type instanceof DateTimeType || type == FloatType.FLOAT32 || type == IpType.IPV4
                ? Integer.SIZE
                : Long.SIZE;
    }
}
