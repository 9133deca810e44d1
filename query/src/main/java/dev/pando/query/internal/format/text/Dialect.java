package dev.pando.query.internal.format.text;

import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.Field;
import dev.pando.core.type.StringType;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import java.util.List;

/** How the fields of one input or result are delimited and escaped. */
record Dialect(Family family, byte delimiter, FormatContext context) {
    enum Family {
        CSV,
        TSV,
        /** Tab-separated, with no escapes. */
        RAW
    }

    static Dialect of(Family family, FormatContext context) {
        return new Dialect(
                family,
                (byte)
                        (family == Family.CSV
                                ? context.get(FormatSettings.CSV_DELIMITER).charAt(0)
                                : '\t'),
                context);
    }

    Dialect asCsv(int otherDelimiter) {
        return new Dialect(Family.CSV, (byte) otherDelimiter, context);
    }

    FormatSettings.Delimited settings() {
        return family == Family.CSV ? FormatSettings.CSV : FormatSettings.TSV;
    }

    /** Returns a scanner of {@code text} before {@code end}, whose position the caller sets. */
    FieldScanner scanner(byte[] text, int end, boolean isLast) {
        return family == Family.CSV ? new CsvScanner(this, text, end, isLast) : new TsvScanner(this, text, end, isLast);
    }

    /**
     * Returns whether a line of nothing but delimiters is blank, as spreadsheets write one. It is a row where the user has
     * given empty fields a meaning, or where it may be a row of empty strings as Pando writes them.
     */
    boolean skipsEmptyRows(List<Field> columns) {
        return !context.isSet(settings().emptyAsDefault())
                && !context.get(settings().nullText()).isEmpty()
                && (family == Family.CSV
                        || columns.stream()
                                .map(column -> column.type().nonNull())
                                .anyMatch(type -> !(type instanceof StringType || type instanceof EnumType)));
    }

    /** Says what to check when a row has the wrong number of fields. */
    String hint() {
        return family == Family.CSV
                ? "Fields are taken to be separated by %s (format_csv_delimiter)"
                        .formatted(Quoting.string(Character.toString(delimiter)))
                : "Fields are taken to be separated by tabs";
    }
}
