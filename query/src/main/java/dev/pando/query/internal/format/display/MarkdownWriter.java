package dev.pando.query.internal.format.display;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.Field;
import dev.pando.core.type.Representation;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.RowWriter;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.Literals;
import dev.pando.query.internal.value.ValuePrinter;
import java.io.OutputStream;
import java.util.List;

/** Writes a Markdown table. Values are escaped as in TabSeparated, and so is a bar, which would end the cell. */
final class MarkdownWriter extends RowWriter {
    private static final String PUNCTUATION = "!\"#$%&()*+,-./:;<=>?@[]^_`{|}~";

    private final List<Field> fields;
    private final List<ValuePrinter> printers;
    private final String special;
    private final ByteWriter value = new ByteWriter();
    private final ByteWriter escaped = new ByteWriter();

    MarkdownWriter(OutputStream target, List<Field> fields, FormatContext context) {
        super(target);
        this.fields = fields;
        this.printers = fields.stream()
                .map(field -> ValuePrinter.plain(field.type(), context.style()))
                .toList();
        this.special = context.get(FormatSettings.MARKDOWN_ESCAPES) ? PUNCTUATION : "|";
        for (Field field : fields) {
            value.write(field.name().getBytes(UTF_8));
            writeCell(true);
        }
        Digits.writeAscii("|\n", out);
        fields.forEach(field -> Digits.writeAscii(Cells.alignsRight(field) ? "|-:" : "|:-", out));
        Digits.writeAscii("|\n", out);
    }

    @Override
    protected void writeRow(List<Column> columns, int row) {
        for (int i = 0; i < fields.size(); i++) {
            Column column = columns.get(i);
            Representation representation = column.type().nonNull().representation();
            if (column.isNull(row)) {
                Digits.writeAscii("| \\N ", out);
            } else {
                printers.get(i).print(column, row, value);
                writeCell(representation != Representation.ARRAY && representation != Representation.TUPLE);
            }
        }
        Digits.writeAscii("|\n", out);
    }

    /** Writes what {@link #value} holds, and empties it. */
    private void writeCell(boolean needsEscapes) {
        escaped.truncate(0);
        if (needsEscapes) {
            Literals.escape(value.array(), 0, value.size(), escaped);
        }
        ByteWriter text = needsEscapes ? escaped : value;
        Digits.writeAscii("| ", out);
        for (int at = 0; at < text.size(); at++) {
            if (special.indexOf(text.array()[at]) >= 0) {
                out.writeByte('\\');
            }
            out.writeByte(text.array()[at]);
        }
        out.writeByte(' ');
        value.truncate(0);
    }
}
