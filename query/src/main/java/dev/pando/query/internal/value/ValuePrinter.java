package dev.pando.query.internal.value;

import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import java.time.ZoneId;

/** Writes values of one type as text. */
public interface ValuePrinter {
    /** Writes one value of a {@linkplain Column#flat flat} column of the printer's type. */
    void print(Column column, int row, ByteWriter out);

    /** The values of {@code date_time_output_format}. */
    enum TimeFormat {
        SIMPLE,
        ISO,
        UNIX_TIMESTAMP
    }

    /**
     * The choices that settings make.
     *
     * @param zone for times whose type names none
     */
    record Style(ZoneId zone, boolean decimalTrailingZeros, TimeFormat timeFormat) {
        /** Returns the style of {@code toString}. */
        public static Style of(ZoneId zone) {
            return new Style(zone, false, TimeFormat.SIMPLE);
        }
    }

    /** Returns a printer of the plain form. It writes NULL as that word; formats check for it first. */
    static ValuePrinter plain(DataType type, Style style) {
        return Printers.of(type.plain(), style, false);
    }

    /** Returns a printer of the literal form, in which all but numbers and Bool are quoted and escaped. */
    static ValuePrinter literal(DataType type, Style style) {
        return Printers.of(type.plain(), style, true);
    }
}
