package dev.pando.query.internal.format.binary;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.format.RowWriter;
import dev.pando.query.internal.value.ValuePrinter;
import java.io.OutputStream;
import java.util.List;

/** Writes the RowBinary family. */
public final class RowBinaryWriter extends RowWriter {
    private final List<ValuePrinter> printers;
    private final boolean marksDefaults;

    RowBinaryWriter(OutputStream target, List<Field> fields, int headerRows, boolean marksDefaults) {
        super(target);
        this.printers =
                fields.stream().map(field -> printerOf(field.type().plain())).toList();
        this.marksDefaults = marksDefaults;
        if (headerRows > 0) {
            out.writeList(fields, field -> out.writeString(field.name()));
        }
        if (headerRows > 1) {
            fields.forEach(field -> out.writeString(field.type().toString()));
        }
    }

    @Override
    protected void writeRow(List<Column> columns, int row) {
        for (int i = 0; i < columns.size(); i++) {
            if (marksDefaults) {
                out.writeBoolean(false);
            }
            printers.get(i).print(columns.get(i), row, out);
        }
    }

    /** Returns rows in RowBinary. */
    public static byte[] bytesOf(Block rows) {
        List<Column> columns = rows.columns().stream().map(Column::flat).toList();
        List<ValuePrinter> printers =
                columns.stream().map(column -> printerOf(column.type())).toList();
        ByteWriter bytes = new ByteWriter();
        for (int row = 0; row < rows.rowCount(); row++) {
            for (int i = 0; i < columns.size(); i++) {
                printers.get(i).print(columns.get(i), row, bytes);
            }
        }
        return bytes.toByteArray();
    }

    static void writeString(BytesColumn strings, int row, ByteWriter out) {
        if (!(strings.type() instanceof FixedStringType)) {
            out.writeVarLong(strings.length(row));
        }
        out.write(strings.bytes(), strings.offsets()[row], strings.length(row));
    }

    private static ValuePrinter printerOf(DataType type) {
        return switch (type.representation()) {
            case LONG, DOUBLE, WIDE -> {
                FixedWidth values = new FixedWidth(type);
                yield (column, row, out) -> values.write(column, row, row + 1, out);
            }
            case BYTES -> (column, row, out) -> writeString((BytesColumn) column, row, out);
            case NULLABLE -> nullable(printerOf(type.nonNull()));
            case ARRAY -> array(printerOf(ArrayColumn.elementType(type)));
            case TUPLE ->
                tuple(((TupleType) type)
                        .elements().stream().map(RowBinaryWriter::printerOf).toList());
        };
    }

    private static ValuePrinter nullable(ValuePrinter values) {
        return (column, row, out) -> {
            out.writeBoolean(column.isNull(row));
            if (!column.isNull(row)) {
                values.print(((NullableColumn) column).values(), row, out);
            }
        };
    }

    private static ValuePrinter array(ValuePrinter elements) {
        return (column, row, out) -> {
            ArrayColumn arrays = (ArrayColumn) column;
            out.writeVarLong(arrays.length(row));
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                elements.print(arrays.elements(), i, out);
            }
        };
    }

    private static ValuePrinter tuple(List<ValuePrinter> elements) {
        return (column, row, out) -> {
            for (int i = 0; i < elements.size(); i++) {
                elements.get(i).print(((TupleColumn) column).elements().get(i), row, out);
            }
        };
    }
}
