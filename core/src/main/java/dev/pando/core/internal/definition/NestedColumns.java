package dev.pando.core.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@code Nested} is stored as one array for each of its elements: {@code goals.id} and {@code goals.price}. */
public final class NestedColumns {
    private NestedColumns() {}

    /** Returns the name of the Nested that a column belongs to. Any array with a dot in its name belongs to one. */
    public static Optional<String> owner(Field column) {
        int dot = column.name().indexOf('.');
        return dot > 0 && dot < column.name().length() - 1 && column.type().plain() instanceof ArrayType
                ? Optional.of(column.name().substring(0, dot))
                : Optional.empty();
    }

    /** Returns the arrays of each Nested among some columns, in their order. */
    public static Map<String, List<Field>> group(List<Field> columns) {
        Map<String, List<Field>> groups = new LinkedHashMap<>();
        for (Field column : columns) {
            owner(column)
                    .ifPresent(name -> groups.computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(column));
        }
        return groups;
    }

    /** Fails unless the arrays of each Nested are equally long in every row. */
    public static void checkLengths(List<Field> columns, Block rows) {
        for (List<Field> arrays : group(columns).values()) {
            ArrayColumn first =
                    (ArrayColumn) rows.column(columns.indexOf(arrays.get(0))).flat();
            for (Field field : arrays.subList(1, arrays.size())) {
                ArrayColumn other =
                        (ArrayColumn) rows.column(columns.indexOf(field)).flat();
                int end = Arrays.mismatch(first.offsets(), 0, first.size() + 1, other.offsets(), 0, other.size() + 1);
                if (end >= 0) {
                    throw new PandoException(
                            ErrorCode.SIZES_OF_ARRAYS_DONT_MATCH,
                            "In row %d of the block, %s has %d elements and %s has %d, but they are arrays of one Nested"
                                    .formatted(
                                            end,
                                            Quoting.identifier(arrays.get(0).name()),
                                            first.length(end - 1),
                                            Quoting.identifier(field.name()),
                                            other.length(end - 1)));
                }
            }
        }
    }
}
