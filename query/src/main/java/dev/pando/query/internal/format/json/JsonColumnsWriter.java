package dev.pando.query.internal.format.json;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.ValuePrinter;
import dev.pando.query.internal.value.json.JsonPrinters;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes an array for each column. It holds the whole result as text until the end. */
final class JsonColumnsWriter implements Format.Writer {
    /** What surrounds the arrays. */
    enum Wrapper {
        ARRAY,
        OBJECT,
        DOCUMENT
    }

    private final OutputStream target;
    private final List<Field> fields;
    private final FormatContext context;
    private final Wrapper wrapper;
    private final JsonPrinters printers;
    private final List<ByteWriter> arrays;
    private Optional<Block> totals = Optional.empty();
    private long rowCount;

    JsonColumnsWriter(OutputStream target, List<Field> fields, FormatContext context, Wrapper wrapper) {
        this.target = target;
        this.fields = fields;
        this.context = context;
        this.wrapper = wrapper;
        this.printers = JsonOutput.printers(context, wrapper == Wrapper.DOCUMENT, "");
        this.arrays = Stream.generate(ByteWriter::new).limit(fields.size()).toList();
    }

    @Override
    public void write(Block rows) {
        for (int i = 0; i < fields.size(); i++) {
            ValuePrinter printer = printers.of(fields.get(i).type().plain(), 0);
            Column column = rows.column(i).flat();
            for (int row = 0; row < rows.rowCount(); row++) {
                Digits.writeAscii(rowCount + row == 0 ? "" : ", ", arrays.get(i));
                printer.print(column, row, arrays.get(i));
            }
        }
        rowCount += rows.rowCount();
    }

    @Override
    public void writeTotals(Block row) {
        totals = Optional.of(row);
    }

    @Override
    public void finish() throws IOException {
        ByteWriter out = new ByteWriter();
        JsonDocument document = new JsonDocument(fields, printers, context);
        String indent = wrapper == Wrapper.DOCUMENT ? "\t" : "";
        if (wrapper == Wrapper.DOCUMENT) {
            document.writeStart(out);
        }
        Digits.writeAscii(indent + (wrapper == Wrapper.ARRAY ? "[" : "{"), out);
        for (int i = 0; i < fields.size(); i++) {
            Digits.writeAscii((i == 0 ? "\n\t" : ",\n\t") + indent, out);
            if (wrapper != Wrapper.ARRAY) {
                out.write(printers.key(fields.get(i).name(), ": "));
            }
            out.writeByte('[');
            target.write(out.array(), 0, out.size());
            target.write(arrays.get(i).array(), 0, arrays.get(i).size());
            out.truncate(0);
            out.writeByte(']');
        }
        Digits.writeAscii("\n" + indent + (wrapper == Wrapper.ARRAY ? "]" : "}"), out);
        if (wrapper == Wrapper.DOCUMENT) {
            document.writeEnd(
                    totals, JsonOutput.printers(context, true, "\t").row(fields, true, false, 1), rowCount, out);
        } else {
            out.writeByte('\n');
        }
        target.write(out.array(), 0, out.size());
    }
}
