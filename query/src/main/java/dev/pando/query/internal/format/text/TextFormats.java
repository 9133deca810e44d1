package dev.pando.query.internal.format.text;

import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatProvider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Declares Values, LineAsString, and the CSV and TabSeparated families. */
public final class TextFormats implements FormatProvider {
    private static final String TAB_SEPARATED = "text/tab-separated-values; charset=UTF-8";

    /** Called by the service loader. */
    public TextFormats() {}

    @Override
    public List<Format> formats() {
        List<Format> formats = new ArrayList<>();
        for (int headerRows = 0; headerRows < Format.HEADER_SUFFIXES.size(); headerRows++) {
            String csv = "text/csv; charset=UTF-8; header=" + (headerRows == 0 ? "absent" : "present");
            formats.add(delimited(Dialect.Family.CSV, headerRows, csv, "CSV"));
            formats.add(delimited(Dialect.Family.TSV, headerRows, TAB_SEPARATED, "TabSeparated", "TSV"));
            formats.add(delimited(Dialect.Family.RAW, headerRows, TAB_SEPARATED, "TabSeparatedRaw", "TSVRaw", "Raw"));
        }
        formats.add(Format.of(
                List.of("Values"),
                Format.PLAIN_TEXT,
                ValuesReader::new,
                ValuesReader::inferColumns,
                ValuesWriter::new));
        formats.add(Format.of(
                List.of("LineAsString"),
                TAB_SEPARATED,
                LineReader::open,
                (source, context) -> List.of(new Field("line", Types.STRING)),
                (target, columns, context) ->
                        new DelimitedWriter(target, columns, Dialect.of(Dialect.Family.RAW, context), 0)));
        return formats;
    }

    private static Format delimited(Dialect.Family family, int headerRows, String contentType, String... names) {
        return Format.of(
                Arrays.stream(names)
                        .map(name -> name + Format.HEADER_SUFFIXES.get(headerRows))
                        .toList(),
                contentType,
                (source, columns, context) -> {
                    List<Field> fields = family == Dialect.Family.CSV ? TupleFields.flatten(columns) : columns;
                    Format.Reader reader = new DelimitedReader(source, fields, Dialect.of(family, context), headerRows);
                    return fields.equals(columns) ? reader : TupleFields.joining(reader, columns);
                },
                (source, context) -> DelimitedInference.inferColumns(source, Dialect.of(family, context), headerRows),
                (target, columns, context) ->
                        new DelimitedWriter(target, columns, Dialect.of(family, context), headerRows));
    }
}
