package dev.pando.query.internal.format.text;

import dev.pando.core.internal.text.Quoting;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;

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

    Dialect withDelimiter(int other) {
        return new Dialect(family, (byte) other, context);
    }

    FormatSettings.Delimited settings() {
        return family == Family.CSV ? FormatSettings.CSV : FormatSettings.TSV;
    }

    /** Returns a scanner of {@code text} before {@code end}, whose position the caller sets. */
    FieldScanner scanner(byte[] text, int end, boolean isLast) {
        return family == Family.CSV ? new CsvScanner(this, text, end, isLast) : new TsvScanner(this, text, end, isLast);
    }

    /** Says what to check when a row has the wrong number of fields. */
    String hint() {
        return family == Family.CSV
                ? "Fields are taken to be separated by %s (format_csv_delimiter)"
                        .formatted(Quoting.string(Character.toString(delimiter)))
                : "Fields are taken to be separated by tabs";
    }
}
