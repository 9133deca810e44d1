package dev.pando.query.internal.format.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.type.Field;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Declares the built-in formats. */
public final class TextFormats implements FormatProvider {
    private static final String PLAIN_TEXT = "text/plain; charset=UTF-8";

    /** Called by the service loader. */
    public TextFormats() {}

    @Override
    public List<Format> formats() {
        List<Format> formats = new ArrayList<>();
        for (int headerRows = 0; headerRows < Format.HEADER_SUFFIXES.size(); headerRows++) {
            formats.add(tabSeparated(headerRows));
            formats.add(csv(headerRows));
        }
        formats.add(new Format(List.of("Values"), PLAIN_TEXT, Optional.of(ValuesReader::new), ValuesWriter::new));
        formats.add(new Format(List.of("PrettyCompact"), PLAIN_TEXT, Optional.empty(), TableWriter::new));
        formats.add(
                new Format(List.of("Null"), PLAIN_TEXT, Optional.empty(), (target, columns, context) -> new Discard()));
        return formats;
    }

    private static Format tabSeparated(int headerRows) {
        String suffix = Format.HEADER_SUFFIXES.get(headerRows);
        return new Format(
                List.of("TabSeparated" + suffix, "TSV" + suffix),
                "text/tab-separated-values; charset=UTF-8",
                Optional.of((source, columns, context) ->
                        new DelimitedReader(source, columns, context, TsvScanner::new, headerRows)),
                (target, columns, context) -> new DelimitedWriter.Tsv(target, columns, context, headerRows));
    }

    private static Format csv(int headerRows) {
        return new Format(
                List.of("CSV" + Format.HEADER_SUFFIXES.get(headerRows)),
                "text/csv; charset=UTF-8",
                Optional.of((source, columns, context) -> {
                    byte delimiter = csvDelimiter(columns, context);
                    return new DelimitedReader(source, columns, context, () -> new CsvScanner(delimiter), headerRows);
                }),
                (target, columns, context) ->
                        new DelimitedWriter.Csv(target, columns, context, headerRows, csvDelimiter(columns, context)));
    }

    private static byte csvDelimiter(List<Field> columns, FormatContext context) {
        if (columns.stream().anyMatch(column -> column.type().nonNull() instanceof TupleType)) {
            throw new PandoException(ErrorCode.NOT_IMPLEMENTED, "Tuples in CSV are not implemented; use TabSeparated");
        }
        return (byte) context.query().get(FormatContext.CSV_DELIMITER).charAt(0);
    }

    private static final class Discard implements Format.Writer {
        @Override
        public void write(Block rows) {}

        @Override
        public void finish() {}
    }
}
