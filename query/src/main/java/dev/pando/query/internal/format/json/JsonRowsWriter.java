package dev.pando.query.internal.format.json;

import dev.pando.core.column.Column;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.RowWriter;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.json.JsonPrinters;
import dev.pando.query.internal.value.json.JsonRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;

/** Writes the JSON formats that have nothing but rows, and perhaps a header. */
final class JsonRowsWriter extends RowWriter {
    private final JsonRecord record;
    private final boolean isKeyed;
    private final boolean isWrapped;
    private long rowCount;

    JsonRowsWriter(OutputStream target, List<Field> fields, FormatContext context, JsonLayout layout) {
        super(target);
        boolean isObject = layout.kind() != JsonLayout.Kind.ARRAYS;
        JsonPrinters printers =
                JsonOutput.printers(context, false, layout.kind() == JsonLayout.Kind.INDENTED_OBJECTS ? "    " : "");
        this.record = printers.row(fields, isObject, layout.hasStrings(), 0);
        this.isKeyed = layout.isKeyed();
        this.isWrapped = isKeyed || (isObject && context.get(FormatSettings.JSON_ARRAY_OF_ROWS));
        List<Function<Field, String>> header =
                List.of(Field::name, field -> field.type().toString());
        for (Function<Field, String> cell : header.subList(0, layout.headerRows())) {
            for (int i = 0; i < fields.size(); i++) {
                Digits.writeAscii(i == 0 ? "[" : ", ", out);
                printers.strings().write(cell.apply(fields.get(i)), out);
            }
            Digits.writeAscii("]\n", out);
        }
        if (isWrapped) {
            Digits.writeAscii(isKeyed ? "{\n" : "[\n", out);
        }
    }

    @Override
    protected void writeRow(List<Column> columns, int row) {
        if (rowCount++ > 0 && isWrapped) {
            Digits.writeAscii(",\n", out);
        }
        if (isKeyed) {
            Digits.writeAscii("\t\"row_", out);
            Digits.writeUnsigned(rowCount, out);
            Digits.writeAscii("\": ", out);
        }
        record.print(columns, row, out);
        if (!isWrapped) {
            out.writeByte('\n');
        }
    }

    @Override
    public void finish() throws IOException {
        if (isWrapped) {
            Digits.writeAscii(isKeyed ? "\n}\n" : "\n]\n", out);
        }
        super.finish();
    }
}
