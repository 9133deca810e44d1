package dev.pando.query.internal.format.json;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.RowWriter;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.json.JsonPrinters;
import dev.pando.query.internal.value.json.JsonRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** Writes JSON and JSONCompact: one object with the columns, the rows and their count. */
final class JsonDocumentWriter extends RowWriter {
    private final JsonDocument document;
    private final JsonRecord record;
    private final JsonRecord totalsRecord;
    private Optional<Block> totals = Optional.empty();
    private long rowCount;

    JsonDocumentWriter(OutputStream target, List<Field> fields, FormatContext context, JsonLayout layout) {
        super(target);
        boolean isObject = layout.kind() == JsonLayout.Kind.DOCUMENT;
        JsonPrinters printers = JsonOutput.printers(context, true, isObject ? "\t" : "");
        this.document = new JsonDocument(fields, printers, context);
        this.record = printers.row(fields, isObject, layout.hasStrings(), 2);
        this.totalsRecord = printers.row(fields, isObject, layout.hasStrings(), 1);
        document.writeStart(out);
        Digits.writeAscii("\t[\n", out);
    }

    @Override
    protected void writeRow(List<Column> columns, int row) {
        Digits.writeAscii(rowCount++ == 0 ? "\t\t" : ",\n\t\t", out);
        record.print(columns, row, out);
    }

    @Override
    public void writeTotals(Block row) {
        totals = Optional.of(row);
    }

    @Override
    public void finish() throws IOException {
        Digits.writeAscii("\n\t]", out);
        document.writeEnd(totals, totalsRecord, rowCount, out);
        super.finish();
    }
}
