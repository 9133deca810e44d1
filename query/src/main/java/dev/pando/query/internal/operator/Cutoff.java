package dev.pando.query.internal.operator;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * How far the first key of ORDER BY … LIMIT may go for a row to be among the first. All threads share it, and it
 * tightens as they find rows.
 */
final class Cutoff implements ScanRequest.Narrowing {
    private final boolean descending;
    private final AtomicReference<@Nullable Column> bound = new AtomicReference<>();

    Cutoff(boolean descending) {
        this.descending = descending;
    }

    /** Takes the first key of a row that enough rows come before, as a flat column of one row. */
    void offer(Column key) {
        boolean isOrdered = key instanceof LongColumn
                || key instanceof BytesColumn
                || (key instanceof DoubleColumn doubles && !Double.isNaN(doubles.values()[0]));
        if (isOrdered) {
            bound.updateAndGet(known -> known == null || (key.compare(0, known, 0) > 0) == descending ? key : known);
        }
    }

    @Override
    public boolean isReady() {
        return bound.get() != null;
    }

    @Override
    public int select(Column keys, int[] selected) {
        Column last = bound.get();
        if (last instanceof LongColumn limit && keys instanceof LongColumn longs) {
            long flip = (descending ? -1L : 0) ^ (longs.isUnsigned64() ? Long.MIN_VALUE : 0);
            return select(longs.values(), keys.size(), flip, limit.values()[0] ^ flip, selected);
        }
        if (last instanceof DoubleColumn limit && keys instanceof DoubleColumn doubles) {
            double sign = descending ? -1 : 1;
            return select(doubles.values(), keys.size(), sign, limit.values()[0] * sign, selected);
        }
        if (last instanceof BytesColumn limit
                && keys instanceof DictionaryColumn dictionary
                && dictionary.entries().size() <= keys.size()) {
            return Vectors.trueRows(test(dictionary.entries(), limit).take(dictionary.codes(), keys.size()), selected);
        }
        if (last instanceof BytesColumn limit) {
            return Vectors.trueRows(test((BytesColumn) keys.flat(), limit), selected);
        }
        for (int row = 0; row < keys.size(); row++) {
            selected[row] = row;
        }
        return keys.size();
    }

    private Column test(BytesColumn strings, BytesColumn last) {
        int sign = descending ? -1 : 1;
        int[] offsets = strings.offsets();
        long[] passes = new long[strings.size()];
        for (int row = 0; row < passes.length; row++) {
            int order = Arrays.compareUnsigned(
                    strings.bytes(), offsets[row], offsets[row + 1], last.bytes(), 0, last.length(0));
            passes[row] = sign * order <= 0 ? 1 : 0;
        }
        return new LongColumn(Types.UINT8, passes);
    }

    private static int select(long[] values, int rows, long flip, long last, int[] selected) {
        int count = 0;
        for (int row = 0; row < rows; row++) {
            if ((values[row] ^ flip) <= last) {
                selected[count++] = row;
            }
        }
        return count;
    }

    private static int select(double[] values, int rows, double sign, double last, int[] selected) {
        int count = 0;
        for (int row = 0; row < rows; row++) {
            // Written so that NaN passes, for the full comparison to decide.
            if (!(values[row] * sign > last)) {
                selected[count++] = row;
            }
        }
        return count;
    }
}
