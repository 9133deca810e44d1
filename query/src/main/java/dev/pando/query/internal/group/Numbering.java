package dev.pando.query.internal.group;

import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import java.util.List;

/** Gives each distinct key of some columns a number: 0, 1, 2 and so on, in order of first appearance. */
interface Numbering {
    int ABSENT = -1;

    /**
     * Writes the number of each row's key.
     *
     * @param mayAdd if false, an unknown key is {@link #ABSENT}, and nothing changes, so any thread may call
     */
    void number(List<Column> columns, int rows, int[] numbers, boolean mayAdd);

    int size();

    static Numbering of(List<DataType> types) {
        if (PackedNumbering.fits(types)) {
            return new PackedNumbering(types);
        }
        if (types.size() > 1) {
            return new CompositeNumbering(types);
        }
        DataType type = types.get(0);
        return switch (type.representation()) {
            case NULLABLE -> new NullableNumbering(type.nonNull());
            case LONG, DOUBLE -> new PackedNumbering(types);
            case BYTES, WIDE, ARRAY, TUPLE -> new BytesNumbering();
        };
    }
}
