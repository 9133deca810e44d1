package dev.pando.core.internal.column;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.NullableColumn;

/** Changed copies of columns. */
public final class Columns {
    private Columns() {}

    /** Returns {@code base} with the given rows, which ascend, replaced by {@code values}. */
    public static Column overwrite(Column base, int[] rows, Column values) {
        if (rows.length == base.size()) {
            return values;
        }
        ColumnBuilder merged = ColumnBuilder.of(base.type(), base.size());
        for (int i = 0; i < rows.length; i++) {
            merged.appendRange(base, merged.size(), rows[i]);
            merged.append(values, i);
        }
        merged.appendRange(base, merged.size(), base.size());
        return merged.build();
    }

    /** Returns the values alone. What lies under a NULL depends on where the column came from, and must not be stored. */
    public static Column withDefaultsUnderNulls(NullableColumn column) {
        ColumnBuilder values = ColumnBuilder.of(column.values().type(), column.size());
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                values.appendDefault();
            } else {
                values.append(column.values(), row);
            }
        }
        return values.build();
    }
}
