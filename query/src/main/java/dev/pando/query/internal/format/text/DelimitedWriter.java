package dev.pando.query.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.Field;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.Representation;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.RowWriter;
import dev.pando.query.internal.value.Literals;
import dev.pando.query.internal.value.ValuePrinter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;

/** Writes a line for each row, with a delimiter between its fields. CSV has all but numbers in quotes. */
final class DelimitedWriter extends RowWriter {
    private final Dialect dialect;
    private final List<Field> fields;
    private final List<ValuePrinter> printers;
    private final boolean[] isBare;
    private final byte[] nullText;
    private final byte[] lineEnd;
    private final ByteWriter value = new ByteWriter();

    DelimitedWriter(OutputStream target, List<Field> columns, Dialect dialect, int headerRows) {
        super(target);
        FormatContext context = dialect.context();
        this.dialect = dialect;
        this.fields = dialect.family() == Dialect.Family.CSV ? TupleFields.flatten(columns) : columns;
        this.printers = fields.stream()
                .map(field -> ValuePrinter.plain(field.type(), context.style()))
                .toList();
        this.nullText = context.get(dialect.settings().nullText()).getBytes(UTF_8);
        this.lineEnd = (context.get(dialect.settings().writesCarriageReturns()) ? "\r\n" : "\n").getBytes(UTF_8);
        this.isBare = new boolean[fields.size()];
        for (int i = 0; i < isBare.length; i++) {
            DataType type = fields.get(i).type().nonNull();
            isBare[i] = dialect.family() == Dialect.Family.RAW
                    || isNumber(type)
                    || (dialect.family() == Dialect.Family.TSV && isComposite(type));
        }
        List<Function<Field, String>> lines =
                List.of(Field::name, field -> field.type().toString());
        lines.subList(0, headerRows).forEach(this::writeHeaderRow);
    }

    static boolean isComposite(DataType type) {
        Representation representation = type.nonNull().representation();
        return representation == Representation.ARRAY || representation == Representation.TUPLE;
    }

    private static boolean isNumber(DataType type) {
        return type instanceof IntegerType
                || type instanceof FloatType
                || type instanceof DecimalType
                || type instanceof IntervalType;
    }

    @Override
    public void writeTotals(Block totals) throws IOException {
        out.write(lineEnd);
        write(totals);
    }

    @Override
    protected List<Column> columnsOf(Block rows) {
        return dialect.family() == Dialect.Family.CSV
                ? TupleFields.flattenColumns(super.columnsOf(rows))
                : super.columnsOf(rows);
    }

    @Override
    protected void writeRow(List<Column> columns, int row) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).isNull(row)) {
                out.write(nullText);
            } else if (isBare[i]) {
                printers.get(i).print(columns.get(i), row, out);
            } else {
                value.truncate(0);
                printers.get(i).print(columns.get(i), row, value);
                writeEscaped(value.array(), value.size());
            }
            endField(i);
        }
    }

    private void writeHeaderRow(Function<Field, String> cell) {
        for (int i = 0; i < fields.size(); i++) {
            byte[] text = cell.apply(fields.get(i)).getBytes(UTF_8);
            writeEscaped(text, text.length);
            endField(i);
        }
    }

    private void writeEscaped(byte[] text, int length) {
        switch (dialect.family()) {
            case CSV -> writeQuoted(text, length);
            case TSV -> Literals.escape(text, 0, length, out);
            case RAW -> out.write(text, 0, length);
        }
    }

    private void writeQuoted(byte[] text, int length) {
        out.writeByte('"');
        int written = 0;
        for (int i = 0; i < length; i++) {
            if (text[i] == '"') {
                out.write(text, written, i + 1 - written);
                written = i;
            }
        }
        out.write(text, written, length - written);
        out.writeByte('"');
    }

    private void endField(int position) {
        if (position + 1 < fields.size()) {
            out.writeByte(dialect.delimiter());
        } else {
            out.write(lineEnd);
        }
    }
}
