package dev.pando.query.internal.value.json;

import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.ValuePrinter;
import java.util.List;

/** Writes a row or a tuple: as an object if it has keys, and otherwise as an array. */
public record JsonRecord(
        List<ValuePrinter> values, List<byte[]> keys, String afterOpening, String separator, String beforeClosing) {
    public void print(List<Column> columns, int row, ByteWriter out) {
        out.writeByte(keys.isEmpty() ? '[' : '{');
        for (int i = 0; i < values.size(); i++) {
            Digits.writeAscii(i == 0 ? afterOpening : separator, out);
            if (!keys.isEmpty()) {
                out.write(keys.get(i));
            }
            values.get(i).print(columns.get(i), row, out);
        }
        Digits.writeAscii(beforeClosing, out);
        out.writeByte(keys.isEmpty() ? ']' : '}');
    }
}
