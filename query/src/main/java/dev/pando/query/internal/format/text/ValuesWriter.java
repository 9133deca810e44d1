package dev.pando.query.internal.format.text;

import dev.pando.core.column.Column;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.RowWriter;
import dev.pando.query.internal.value.ValuePrinter;
import java.io.OutputStream;
import java.util.List;

/** Writes {@code (1,'a'),(2,'b')}. */
final class ValuesWriter extends RowWriter {
    private final List<ValuePrinter> printers;
    private boolean isFirst = true;

    ValuesWriter(OutputStream target, List<Field> fields, FormatContext context) {
        super(target);
        printers = fields.stream()
                .map(field -> ValuePrinter.literal(field.type(), context.style()))
                .toList();
    }

    @Override
    protected void writeRow(List<Column> columns, int row) {
        if (!isFirst) {
            out.writeByte(',');
        }
        isFirst = false;
        for (int i = 0; i < columns.size(); i++) {
            out.writeByte(i == 0 ? '(' : ',');
            printers.get(i).print(columns.get(i), row, out);
        }
        out.writeByte(')');
    }
}
