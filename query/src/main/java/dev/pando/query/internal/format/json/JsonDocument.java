package dev.pando.query.internal.format.json;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.execution.ReadProgress;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.json.JsonPrinters;
import dev.pando.query.internal.value.json.JsonRecord;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** What a document has around its {@code data}: the columns before it, and totals and counts after it. */
record JsonDocument(List<Field> fields, JsonPrinters printers, FormatContext context) {
    void writeStart(ByteWriter out) {
        Digits.writeAscii("{\n\t\"meta\":\n\t[", out);
        for (int i = 0; i < fields.size(); i++) {
            Digits.writeAscii((i == 0 ? "" : ",") + "\n\t\t{\n\t\t\t\"name\": ", out);
            printers.strings().write(fields.get(i).name(), out);
            Digits.writeAscii(",\n\t\t\t\"type\": ", out);
            printers.strings().write(fields.get(i).type().toString(), out);
            Digits.writeAscii("\n\t\t}", out);
        }
        Digits.writeAscii("\n\t],\n\n\t\"data\":\n", out);
    }

    void writeEnd(Optional<Block> totals, JsonRecord totalsRecord, long rowCount, ByteWriter out) {
        totals.ifPresent(row -> {
            Digits.writeAscii(",\n\n\t\"totals\":" + (totalsRecord.keys().isEmpty() ? " " : "\n\t"), out);
            totalsRecord.print(row.columns().stream().map(Column::flat).toList(), 0, out);
        });
        Digits.writeAscii(",\n\n\t\"rows\": " + rowCount, out);
        if (context.get(FormatSettings.WRITE_STATISTICS)) {
            ReadProgress read = context.query().control().progress();
            Digits.writeAscii(
                    ",\n\n\t\"statistics\":\n\t{\n\t\t\"elapsed\": "
                            + BigDecimal.valueOf(context.elapsed().get().toNanos(), 9)
                                    .toPlainString() + ",\n\t\t\"rows_read\": " + read.rows()
                            + ",\n\t\t\"bytes_read\": " + read.bytes() + "\n\t}",
                    out);
        }
        Digits.writeAscii("\n}\n", out);
    }
}
