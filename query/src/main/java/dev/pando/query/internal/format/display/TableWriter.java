package dev.pando.query.internal.format.display;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Draws the first rows of a result as a table. */
final class TableWriter implements Format.Writer {
    /** From this many rows on, the names are repeated below them. */
    private static final int ROWS_FOR_FOOTER = 50;

    /** A longer value sticks out, and does not widen the other rows. */
    private static final int MOST_PADDING = 250;

    /** Which lines are drawn. */
    enum Grid {
        FULL,
        COMPACT,
        NONE
    }

    private final OutputStream target;
    private final List<Field> fields;
    private final Cells cells;
    private final Grid grid;
    private final long mostRows;
    private final boolean numbersRows;
    private final List<List<String>> rows = new ArrayList<>();
    private List<String> totals = List.of();
    private long rowCount;

    TableWriter(OutputStream target, List<Field> fields, FormatContext context, Grid grid) {
        this.target = target;
        this.fields = fields;
        this.cells = new Cells(fields, context);
        this.grid = grid;
        this.mostRows = context.get(FormatSettings.PRETTY_MAX_ROWS);
        this.numbersRows = context.get(FormatSettings.PRETTY_ROW_NUMBERS);
    }

    @Override
    public void write(Block block) {
        rowCount += block.rowCount();
        Block shown = block.slice(0, (int) Math.min(block.rowCount(), mostRows - rows.size()));
        List<Column> columns = shown.columns().stream().map(Column::flat).toList();
        for (int row = 0; row < shown.rowCount(); row++) {
            rows.add(cells.of(columns, row));
        }
    }

    @Override
    public void writeTotals(Block block) {
        totals = cells.of(block.columns().stream().map(Column::flat).toList(), 0);
    }

    @Override
    public void finish() throws IOException {
        StringBuilder text = new StringBuilder();
        if (!rows.isEmpty()) {
            new Drawing(rows, text).draw();
        }
        if (!totals.isEmpty()) {
            new Drawing(List.of(totals), text.append("\nTotals:\n")).draw();
        }
        if (rowCount > rows.size()) {
            text.append("Showed %d out of %d rows.".formatted(rows.size(), rowCount))
                    .append('\n');
        }
        target.write(text.toString().getBytes(UTF_8));
    }

    private final class Drawing {
        private final List<List<String>> shown;
        private final StringBuilder text;
        private final List<String> names = cells.names();
        private final List<String> blanks = Collections.nCopies(fields.size(), "");
        private final int[] widths;
        private final int margin;

        Drawing(List<List<String>> shown, StringBuilder text) {
            this.shown = shown;
            this.text = text;
            this.widths = IntStream.range(0, fields.size())
                    .map(i -> shown.stream()
                            .flatMap(row -> row.get(i).lines())
                            .mapToInt(line -> Math.min(MOST_PADDING, Cells.width(line)))
                            .reduce(Cells.width(names.get(i)), Math::max))
                    .toArray();
            this.margin = numbersRows ? Integer.toString(shown.size()).length() + 2 : 0;
        }

        void draw() {
            switch (grid) {
                case FULL -> drawNames("┏┳┓", "┡╇┩");
                case COMPACT -> rule(names, "─", "┌┬┐");
                case NONE -> text.append(bareNames()).append("\n\n");
            }
            for (int row = 0; row < shown.size(); row++) {
                if (row > 0 && grid == Grid.FULL) {
                    rule(blanks, "─", "├┼┤");
                }
                drawRow(row);
            }
            boolean hasFooter = shown.size() >= ROWS_FOR_FOOTER;
            if (grid == Grid.NONE) {
                text.append(hasFooter ? "\n" + bareNames() + "\n" : "");
            } else if (grid == Grid.FULL && hasFooter) {
                drawNames("┢╈┪", "┗┻┛");
            } else {
                rule(hasFooter ? names : blanks, "─", "└┴┘");
            }
        }

        private void drawNames(String above, String below) {
            rule(blanks, "━", above);
            rule(names, " ", "┃┃┃");
            rule(blanks, "━", below);
        }

        private String bareNames() {
            String line = join(i -> " " + pad(i, names.get(i), " ") + " ", "");
            return " ".repeat(margin) + line.substring(0, line.length() - 1);
        }

        private void rule(List<String> labels, String fill, String borders) {
            text.append(" ".repeat(margin))
                    .append(join(i -> fill + pad(i, labels.get(i), fill) + fill, borders))
                    .append('\n');
        }

        /** Arrows mark where a value goes on in the next line. */
        private void drawRow(int row) {
            List<String[]> lines =
                    shown.get(row).stream().map(cell -> cell.split("\n", -1)).toList();
            int height = lines.stream().mapToInt(cell -> cell.length).max().orElse(1);
            for (int line = 0; line < height; line++) {
                int at = line;
                String number = line == 0 && numbersRows ? (row + 1) + ". " : "";
                text.append(" ".repeat(margin - number.length()))
                        .append(number)
                        .append(join(
                                i -> (at > 0 && at < lines.get(i).length ? "↳" : " ")
                                        + pad(i, at < lines.get(i).length ? lines.get(i)[at] : "", " ")
                                        + (at + 1 < lines.get(i).length ? "↴" : " "),
                                grid == Grid.NONE ? "" : "│││"));
                text.append(
                                shown.size() == 1 && fields.size() == 1
                                        ? cells.tip(0, shown.get(0).get(0))
                                        : "")
                        .append('\n');
            }
        }

        /** Joins cells with the left, middle and right characters of {@code borders}, or with spaces. */
        private String join(IntFunction<String> cell, String borders) {
            List<String> parts =
                    IntStream.range(0, widths.length).mapToObj(cell).toList();
            return borders.isEmpty()
                    ? String.join(" ", parts)
                    : borders.charAt(0) + String.join(borders.substring(1, 2), parts) + borders.charAt(2);
        }

        private String pad(int column, String value, String fill) {
            String padding = fill.repeat(Math.max(0, widths[column] - Cells.width(value)));
            return Cells.alignsRight(fields.get(column)) ? padding + value : value + padding;
        }
    }
}
