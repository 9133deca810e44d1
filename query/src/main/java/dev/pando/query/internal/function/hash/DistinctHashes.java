package dev.pando.query.internal.function.hash;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.query.internal.function.kernel.MemoryImage;
import java.util.Arrays;
import java.util.List;

/** Hashes rows for counting the distinct ones. Stored states hold these hashes, so they must never change. */
public final class DistinctHashes {
    private DistinctHashes() {}

    /** One number or string has the hash that ClickHouse's uniq gives it. */
    public static long[] of(Block rows) {
        long[] hashes = of(rows.columnCount() == 1 ? rows.column(0) : TupleColumn.of(rows.columns(), rows.rowCount()));
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = IntegerHashes.mix(hashes[row]);
        }
        return hashes;
    }

    private static long[] of(Column source) {
        if (source instanceof LongColumn longs) {
            return Arrays.copyOf(longs.values(), longs.size());
        }
        long[] hashes = new long[source.size()];
        if (source instanceof DictionaryColumn dictionary
                && dictionary.entries().size() <= hashes.length) {
            long[] ofEntries = of(dictionary.entries());
            Arrays.setAll(hashes, row -> ofEntries[dictionary.codes()[row]]);
        } else {
            Column column = source.flat();
            Arrays.setAll(hashes, row -> of(column, row));
        }
        return hashes;
    }

    private static long of(Column column, int row) {
        if (column instanceof BytesColumn strings) {
            return CityHash.hash(strings.bytes(), strings.offsets()[row], strings.length(row));
        }
        if (column instanceof LongColumn longs) {
            return longs.values()[row];
        }
        if (column instanceof DoubleColumn) {
            return MemoryImage.bits(column, row);
        }
        if (column instanceof WideColumn wide) {
            return CityHash.combine(wide.lows()[row], wide.highs()[row]);
        }
        if (column instanceof NullableColumn nullable) {
            return nullable.isNull(row) ? 0 : CityHash.combine(1, of(nullable.values(), row));
        }
        long hash = 1;
        if (column instanceof ArrayColumn arrays) {
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                hash = CityHash.combine(hash, of(arrays.elements(), i));
            }
        } else {
            List<Column> elements = ((TupleColumn) column).elements();
            for (int i = 0; i < elements.size(); i++) {
                hash = CityHash.combine(hash, of(elements.get(i), row));
            }
        }
        return hash;
    }
}
