package dev.pando.mergetree.internal.index;

import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import java.util.List;
import java.util.Optional;

/** A set of single values, held in order. */
record Points(Column sorted) implements ValueSet {
    /** Returns the values of a column, or nothing if one of them is NULL or NaN. */
    static Optional<Points> of(Column values) {
        int size = values.size();
        Column sorted = values.take(RowSorter.sort(List.of(SortKey.ascending(values)), size), size)
                .flat();
        if (size > 0 && Value.of(sorted, size - 1).isMissing()) {
            return Optional.empty();
        }
        return Optional.of(new Points(sorted instanceof NullableColumn nullable ? nullable.values() : sorted));
    }

    @Override
    public boolean intersects(Range range) {
        Value low = range.low();
        int from = 0;
        for (int to = sorted.size(); low != null && from < to; ) {
            int middle = (from + to) >>> 1;
            int order = sorted.compare(middle, low.column(), low.row());
            if (order < 0 || (order == 0 && !range.includesLow())) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        Value first = new Value(sorted, from);
        return from < sorted.size() && range.contains(Range.closed(first, first));
    }

    @Override
    public boolean contains(Range range) {
        return range.point().isPresent() && intersects(range);
    }
}
