package dev.pando.query.internal.function.evaluation;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import java.util.List;

/** Hashes single values of flat columns, so that those which {@link Column#compare} finds equal agree. */
final class RowHashes {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private RowHashes() {}

    static long of(Column column, int row) {
        if (column instanceof BytesColumn strings) {
            return HASHER.hashBytesToLong(strings.bytes(), strings.offsets()[row], strings.length(row));
        }
        if (column instanceof LongColumn longs) {
            return combine(0, longs.values()[row]);
        }
        if (column instanceof DoubleColumn doubles) {
            return combine(0, Double.doubleToLongBits(doubles.values()[row] + 0.0));
        }
        if (column instanceof WideColumn wide) {
            return combine(wide.highs()[row], wide.lows()[row]);
        }
        if (column instanceof NullableColumn nullable) {
            return nullable.isNull(row) ? 0 : of(nullable.values(), row);
        }
        long hash = 0;
        if (column instanceof ArrayColumn arrays) {
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                hash = combine(hash, of(arrays.elements(), i));
            }
        } else {
            List<Column> elements = ((TupleColumn) column).elements();
            for (int i = 0; i < elements.size(); i++) {
                hash = combine(hash, of(elements.get(i), row));
            }
        }
        return hash;
    }

    private static long combine(long first, long second) {
        return HASHER.hashLongLongToLong(first, second);
    }
}
