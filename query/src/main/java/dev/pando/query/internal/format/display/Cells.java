package dev.pando.query.internal.format.display;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.Field;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.value.ValuePrinter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Turns values into text that is safe to show, and measures it as a terminal does. */
final class Cells {
    private static final List<String> MAGNITUDES = List.of("million", "billion", "trillion", "quadrillion");

    /** The first and last code points of the runs that take two columns: East Asian scripts, and emoji. */
    private static final int[] WIDE = {
        0x1100, 0x115F, 0x2E80, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F, 0xFF00, 0xFF60, 0xFFE0, 0xFFE6,
        0x1F300, 0x1FAFF, 0x20000, 0x3FFFD
    };

    private final List<Field> fields;
    private final List<ValuePrinter> printers;

    Cells(List<Field> fields, FormatContext context) {
        this.fields = fields;
        this.printers = fields.stream()
                .map(field -> ValuePrinter.plain(field.type(), context.style()))
                .toList();
    }

    /** Returns the cells of one row of flat columns. They may have several lines. */
    List<String> of(List<Column> columns, int row) {
        List<String> cells = new ArrayList<>();
        ByteWriter text = new ByteWriter();
        for (int i = 0; i < columns.size(); i++) {
            text.truncate(0);
            printers.get(i).print(columns.get(i), row, text);
            cells.add(columns.get(i).isNull(row) ? "ᴺᵁᴸᴸ" : visible(new String(text.array(), 0, text.size(), UTF_8)));
        }
        return cells;
    }

    List<String> names() {
        return fields.stream()
                .map(field -> visible(field.name()).replace('\n', '␊'))
                .toList();
    }

    /** Returns a comment that spells out a large number, or else nothing. */
    String tip(int column, String cell) {
        if (!isNumber(fields.get(column).type().nonNull()) || !cell.matches("-?[0-9]+(\\.[0-9]+)?")) {
            return "";
        }
        double value = Double.parseDouble(cell) / 1e6;
        if (Math.abs(value) <= 1) {
            return "";
        }
        int magnitude = 0;
        for (; Math.abs(value) >= 1000 && magnitude + 1 < MAGNITUDES.size(); magnitude++) {
            value /= 1000;
        }
        return String.format(Locale.ROOT, " -- %.2f %s", value, MAGNITUDES.get(magnitude));
    }

    static boolean alignsRight(Field field) {
        DataType type = field.type().nonNull();
        return isNumber(type)
                || type instanceof IntervalType
                || type instanceof DateType
                || type instanceof DateTimeType
                || type instanceof DateTime64Type;
    }

    static int width(String line) {
        return line.codePoints().map(Cells::widthOfPoint).sum();
    }

    private static boolean isNumber(DataType type) {
        return (type instanceof IntegerType && type != IntegerType.BOOL)
                || type instanceof FloatType
                || type instanceof DecimalType;
    }

    private static int widthOfPoint(int point) {
        int type = Character.getType(point);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        int found = Arrays.binarySearch(WIDE, point);
        return found >= 0 || found % 2 == 0 ? 2 : 1;
    }

    private static String visible(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints()
                .forEach(point -> shown.appendCodePoint(
                        point == '\n' || !Character.isISOControl(point) ? point : point < ' ' ? '␀' + point : '�'));
        return shown.toString();
    }
}
