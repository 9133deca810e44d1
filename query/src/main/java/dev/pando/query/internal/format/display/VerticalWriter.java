package dev.pando.query.internal.format.display;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes the first rows of a result with a line for each value. */
final class VerticalWriter extends RowWriter {
    private final Cells cells;
    private final List<String> labels;
    private final long mostRows;
    private long rowCount;

    VerticalWriter(OutputStream target, List<Field> fields, FormatContext context) {
        super(target);
        this.cells = new Cells(fields, context);
        this.mostRows = context.get(FormatSettings.PRETTY_MAX_ROWS);
        int width = cells.names().stream().mapToInt(Cells::width).max().orElse(0);
        this.labels = cells.names().stream()
                .map(name -> name + ": " + " ".repeat(width - Cells.width(name)))
                .toList();
    }

    @Override
    protected void writeRow(List<Column> columns, int row) {
        if (++rowCount <= mostRows) {
            writeRecord(rowCount == 1 ? "" : "\n", "Row " + rowCount + ":", cells.of(columns, row));
        }
    }

    @Override
    public void writeTotals(Block totals) {
        writeRecord("\n\n", "Totals:", cells.of(columnsOf(totals), 0));
    }

    @Override
    public void finish() throws IOException {
        if (rowCount > mostRows) {
            out.write(("\nShowed first " + mostRows + ".\n").getBytes(UTF_8));
        }
        super.finish();
    }

    private void writeRecord(String gap, String title, List<String> values) {
        StringBuilder text = new StringBuilder(gap + title + "\n" + "─".repeat(title.length()) + "\n");
        for (int i = 0; i < values.size(); i++) {
            text.append(labels.get(i))
                    .append(values.get(i))
                    .append(cells.tip(i, values.get(i)))
                    .append('\n');
        }
        out.write(text.toString().getBytes(UTF_8));
    }
}
