package dev.pando.query.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import dev.pando.query.internal.value.ValuePrinter;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Writes a line for each row, with a delimiter between its fields. */
abstract class DelimitedWriter extends RowWriter {
    private final List<Field> fields;
    private final List<ValuePrinter> printers;
    private final boolean[] isBare;
    private final byte delimiter;
    private final ByteWriter value = new ByteWriter();

    /** Values of the types that {@code needsNoEscaping} accepts are written as they print. */
    DelimitedWriter(
            OutputStream target,
            List<Field> fields,
            FormatContext context,
            byte delimiter,
            Predicate<DataType> needsNoEscaping) {
        super(target);
        this.fields = fields;
        this.delimiter = delimiter;
        this.printers = fields.stream()
                .map(field -> ValuePrinter.plain(
                        field.type(), ValuePrinter.Style.of(context.query().zone())))
                .toList();
        this.isBare = new boolean[fields.size()];
        for (int i = 0; i < isBare.length; i++) {
            isBare[i] = needsNoEscaping.test(fields.get(i).type().nonNull());
        }
    }

    static boolean isComposite(DataType type) {
        Representation representation = type.nonNull().representation();
        return representation == Representation.ARRAY || representation == Representation.TUPLE;
    }

    static boolean isNumber(DataType type) {
        return type instanceof IntegerType
                || type instanceof FloatType
                || type instanceof DecimalType
                || type instanceof IntervalType;
    }

    abstract void writeEscaped(byte[] text, int length);

    final void writeHeader(int rows) {
        List<Function<Field, String>> lines =
                List.of(Field::name, field -> field.type().toString());
        for (Function<Field, String> line : lines.subList(0, rows)) {
            for (int i = 0; i < fields.size(); i++) {
                byte[] text = line.apply(fields.get(i)).getBytes(UTF_8);
                writeEscaped(text, text.length);
                endField(i);
            }
        }
    }

    @Override
    protected final void writeRow(List<Column> columns, int row) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).isNull(row)) {
                out.writeByte('\\');
                out.writeByte('N');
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

    private void endField(int position) {
        out.writeByte(position + 1 < fields.size() ? delimiter : '\n');
    }

    /** TabSeparated. */
    static final class Tsv extends DelimitedWriter {
        Tsv(OutputStream target, List<Field> fields, FormatContext context, int headerRows) {
            super(target, fields, context, (byte) '\t', type -> isNumber(type) || isComposite(type));
            writeHeader(headerRows);
        }

        @Override
        void writeEscaped(byte[] text, int length) {
            for (int i = 0; i < length; i++) {
                int special = text[i] > '\\' ? -1 : "\b\f\n\r\t\0'\\".indexOf(text[i]);
                if (special >= 0) {
                    out.writeByte('\\');
                }
                out.writeByte(special >= 0 ? "bfnrt0'\\".charAt(special) : text[i]);
            }
        }
    }

    /** CSV, with everything but numbers in quotes. */
    static final class Csv extends DelimitedWriter {
        Csv(OutputStream target, List<Field> fields, FormatContext context, int headerRows, byte delimiter) {
            super(target, fields, context, delimiter, DelimitedWriter::isNumber);
            writeHeader(headerRows);
        }

        @Override
        void writeEscaped(byte[] text, int length) {
            out.writeByte('"');
            for (int i = 0; i < length; i++) {
                if (text[i] == '"') {
                    out.writeByte('"');
                }
                out.writeByte(text[i]);
            }
            out.writeByte('"');
        }
    }
}
