package dev.pando.query.internal.format.text;

import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.HeaderMapping;
import dev.pando.query.internal.format.LoadedBlock;
import dev.pando.query.internal.format.inference.Sample;
import dev.pando.query.internal.format.scan.ParallelRows;
import dev.pando.query.internal.format.scan.TextBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads CSV or tab-separated text into known columns: finds its delimiter and header, and then parses its rows. */
final class DelimitedReader implements Format.Reader, FirstRows.Judge {
    /** A header that names a column says more of a delimiter than any number of rows. */
    private static final int SCORE_OF_NAME = 1000;

    private final TextBuffer buffer;
    private final List<Field> columns;
    private final Dialect given;
    private final FormatContext context;
    private final int headerRows;
    private Format.@Nullable Reader rows;

    DelimitedReader(InputStream source, List<Field> columns, Dialect dialect, int headerRows) {
        this.buffer = new TextBuffer(source);
        this.columns = columns;
        this.given = dialect;
        this.context = dialect.context();
        this.headerRows = headerRows;
    }

    @Override
    public @Nullable LoadedBlock next() throws IOException {
        if (rows == null) {
            FirstRows first = FirstRows.read(buffer, given, this);
            int[] targets = consumeHeader(first);
            Dialect dialect = first.dialect();
            rows = new ParallelRows(
                    buffer,
                    columns,
                    context.query(),
                    (text, from, to, isLast, collector) -> new DelimitedParser(
                            dialect, columns, targets, dialect.scanner(text, to, isLast), collector));
        }
        return rows.next();
    }

    @Override
    public boolean hasHeader(FirstRows first) {
        return columns.size() > 1 && findHeader(first) >= 0;
    }

    @Override
    public int score(FirstRows first) {
        int header = findHeader(first);
        int named = header < 0
                ? 0
                : HeaderMapping.countKnown(first.rows().get(header).names(), columns);
        boolean countsRows = columns.size() > 1
                && headerRows == 0
                && !context.get(given.settings().allowsAnyWidth());
        int fitting = countsRows ? first.countOfWidth(columns.size()) : 0;
        return SCORE_OF_NAME * named + (2 * fitting > first.rows().size() ? fitting : 0);
    }

    /** Returns the position of the first row that names the columns and has only titles above it, or else -1. */
    private int findHeader(FirstRows first) {
        boolean looks =
                headerRows == 0 ? context.get(given.settings().detectsHeader()) : context.get(FormatSettings.USE_NAMES);
        for (int i = 0; looks && i < first.rows().size(); i++) {
            FirstRows.Row row = first.rows().get(i);
            int width = row.cells().size();
            if (first.rows().subList(0, i).stream()
                            .allMatch(above ->
                                    above.mayBeTitle(width) && (headerRows > 0 || above.mayBeTitle(columns.size())))
                    && (headerRows == 0
                            ? HeaderMapping.isHeader(row.names(), columns)
                            : HeaderMapping.countKnown(row.names(), columns) > 0)) {
                return i;
            }
        }
        return -1;
    }

    /** Passes over the header, if the format has one or a row looks like one, and returns each field's column. */
    private int[] consumeHeader(FirstRows first) {
        int found = findHeader(first);
        if (headerRows == 0 && found < 0) {
            return HeaderMapping.byPosition(columns);
        }
        if (first.rows().isEmpty()) {
            first.requireRow(buffer);
            buffer.consume(buffer.end());
            return HeaderMapping.byPosition(columns);
        }
        int header = Math.max(0, found);
        FirstRows.Row names = first.rows().get(header);
        int[] targets = headerRows > 0 && !context.get(FormatSettings.USE_NAMES)
                ? HeaderMapping.byPosition(columns)
                : HeaderMapping.byName(
                        namesOf(names),
                        columns,
                        context.query(),
                        first.dialect().hint());
        buffer.consume(names.end());
        if (header + 1 < first.rows().size()) {
            FirstRows.Row types = first.rows().get(header + 1);
            if (headerRows > 1 && context.get(FormatSettings.USE_TYPES)) {
                HeaderMapping.checkTypes(types.cells(), targets, columns);
            }
            if (headerRows > 1 || (headerRows == 0 && HeaderMapping.isTypes(types.cells(), targets, columns))) {
                buffer.consume(types.end());
            }
        }
        return targets;
    }

    /** A last field without a name is a column only if one is called by its position. */
    private List<String> namesOf(FirstRows.Row header) {
        List<String> names = new ArrayList<>(header.names());
        while (names.size() < header.cells().size() && Field.indexOf(columns, Sample.defaultName(names.size())) >= 0) {
            names.add(Sample.defaultName(names.size()));
        }
        return names;
    }
}
