package dev.pando.internal.insert;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.IntegerType;
import java.util.ArrayList;
import java.util.List;

/** Checks the columns that an insert gives against its table. */
public final class GivenColumns {
    private GivenColumns() {}

    /** Returns the named columns, or fails if INSERT may not give one of them. */
    static List<Field> resolve(TableName table, TableDefinition definition, List<String> names) {
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            ColumnDefinition column = definition
                    .column(name)
                    .orElseThrow(() -> new PandoException(
                            ErrorCode.NO_SUCH_COLUMN_IN_TABLE,
                            "Table %s has no column %s".formatted(table, Quoting.identifier(name))));
            if (!column.isOrdinary()) {
                throw new PandoException(
                        ErrorCode.ILLEGAL_COLUMN,
                        "Column %s is %s, so it cannot be inserted".formatted(Quoting.identifier(name), column.kind()));
            }
            if (fields.contains(column.field())) {
                throw new PandoException(
                        ErrorCode.DUPLICATE_COLUMN, "Column %s is named twice".formatted(Quoting.identifier(name)));
            }
            fields.add(column.field());
        }
        return List.copyOf(fields);
    }

    /** Fails unless a block that an application has built has these columns' types, and only integers in their ranges. */
    public static void requireFit(Block rows, List<Field> columns) {
        List<DataType> types = rows.columns().stream().map(Column::type).toList();
        if (!types.equals(columns.stream().map(column -> column.type().plain()).toList())) {
            throw new PandoException(
                    ErrorCode.TYPE_MISMATCH, "The block has %s, but the table has %s".formatted(types, columns));
        }
        for (int position = 0; position < columns.size(); position++) {
            if (rows.column(position) instanceof LongColumn longs
                    && longs.type() instanceof IntegerType type
                    && type.bits() < Long.SIZE) {
                for (int row = 0; row < longs.size(); row++) {
                    if (longs.values()[row] < type.least() || longs.values()[row] > type.greatestLong()) {
                        throw new PandoException(
                                ErrorCode.CANNOT_CONVERT_TYPE,
                                "Column %s cannot hold %d, in row %d"
                                        .formatted(columns.get(position), longs.values()[row], row + 1));
                    }
                }
            }
        }
    }
}
