package dev.pando.layout;

import dev.pando.core.column.Block;
import dev.pando.core.type.Field;
import java.util.List;

/**
 * The keys of a part that is written.
 *
 * @param primaryIndex the primary key of each granule's first row, and then of the part's last row
 * @param partition one row, with a column for each element of the partition key
 * @param partitionColumns the columns that the partition key reads
 * @param extremes two rows: the least and the greatest value of each of those
 */
public record PartKeys(Block primaryIndex, Block partition, List<Field> partitionColumns, Block extremes) {}
