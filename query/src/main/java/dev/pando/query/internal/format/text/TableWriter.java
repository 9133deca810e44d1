package dev.pando.query.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.value.ValuePrinter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Draws the first rows of a result as a table for people to read. Control characters are shown, not sent. */
final class TableWriter implements Format.Writer {
    private static final int MOST_ROWS = 1000;

    private final OutputStream target;
    private final List<Field> fields;
    private final List<ValuePrinter> printers;
    private final List<List<String>> rows = new ArrayList<>();
    private long rowCount;

    TableWriter(OutputStream target, List<Field> fields, FormatContext context) {
        this.target = target;
        this.fields = fields;
        this.printers = fields.stream()
                .map(field -> ValuePrinter.plain(
                        field.type(), ValuePrinter.Style.of(context.query().zone())))
                .toList();
    }

    @Override
    public void write(Block block) {
        rowCount += block.rowCount();
        List<Column> shown = block.slice(0, Math.min(block.rowCount(), MOST_ROWS - rows.size())).columns().stream()
                .map(Column::flat)
                .toList();
        for (int row = 0; row < shown.get(0).size(); row++) {
            List<String> cells = new ArrayList<>();
            for (int i = 0; i < shown.size(); i++) {
                ByteWriter text = new ByteWriter();
                printers.get(i).print(shown.get(i), row, text);
                cells.add(shown.get(i).isNull(row) ? "ᴺᵁᴸᴸ" : visible(new String(text.array(), 0, text.size(), UTF_8)));
            }
            rows.add(cells);
        }
    }

    @Override
    public void finish() throws IOException {
        if (rows.isEmpty()) {
            return;
        }
        List<String> names = fields.stream().map(field -> visible(field.name())).toList();
        int[] widths = IntStream.range(0, fields.size())
                .map(i -> rows.stream().mapToInt(row -> width(row.get(i))).reduce(width(names.get(i)), Math::max))
                .toArray();
        int margin = Integer.toString(rows.size()).length() + 2;
        StringBuilder table = new StringBuilder(" ".repeat(margin)).append(line(names, widths, "─", "┌┬┐"));
        for (int row = 0; row < rows.size(); row++) {
            String number = (row + 1) + ". ";
            table.append(" ".repeat(margin - number.length()))
                    .append(number)
                    .append(line(rows.get(row), widths, " ", "│││"));
        }
        table.append(" ".repeat(margin)).append(line(Collections.nCopies(widths.length, ""), widths, "─", "└┴┘"));
        if (rowCount > rows.size()) {
            table.append("Showed %d out of %d rows.%n".formatted(rows.size(), rowCount));
        }
        target.write(table.toString().getBytes(UTF_8));
    }

    /** Joins cells with the left, middle and right characters of {@code borders}. */
    private String line(List<String> cells, int[] widths, String fill, String borders) {
        StringJoiner line =
                new StringJoiner(borders.substring(1, 2), borders.substring(0, 1), borders.substring(2) + "\n");
        for (int i = 0; i < widths.length; i++) {
            String padding = fill.repeat(widths[i] - width(cells.get(i)));
            DataType type = fields.get(i).type().nonNull();
            boolean alignsRight =
                    DelimitedWriter.isNumber(type) || type instanceof DateType || type instanceof DateTimeType;
            line.add(fill + (alignsRight ? padding + cells.get(i) : cells.get(i) + padding) + fill);
        }
        return line.toString();
    }

    private static String visible(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints()
                .forEach(point ->
                        shown.appendCodePoint(point < ' ' ? '␀' + point : Character.isISOControl(point) ? '�' : point));
        return shown.toString();
    }

    private static int width(String text) {
        return text.codePoints()
                .map(point -> Character.isIdeographic(point) ? 2 : 1)
                .sum();
    }
}
