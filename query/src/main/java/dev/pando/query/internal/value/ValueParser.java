package dev.pando.query.internal.value;

import dev.pando.core.PandoException;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.type.DataType;
import java.time.ZoneId;

/** Reads values of one type from text. */
public interface ValueParser {
    /**
     * Appends the value that the whole of {@code text[from..to)} spells to a builder of the parser's type, or returns
     * false and leaves the builder as it was.
     */
    boolean parse(byte[] text, int from, int to, ColumnBuilder into);

    /** What becomes of a well-formed value that the type cannot hold. */
    enum Mode {
        /** It is refused. This is for loading data. Extra digits after a point are still dropped. */
        STRICT,
        /** As in CAST, integers wrap around, dates stop at the ends of their range, and February 30 runs on. */
        LENIENT
    }

    /**
     * Returns a parser of the plain form. It never reads NULL, which each format spells in its own way.
     *
     * @param zone for times whose type names none
     */
    static ValueParser plain(DataType type, ZoneId zone, Mode mode) {
        return PlainParsers.of(type.plain(), zone, mode);
    }

    /** Returns a parser of the literal form. Any scalar may be quoted, and NULL gives the type's default. */
    static ValueParser literal(DataType type, ZoneId zone, Mode mode) {
        return LiteralParsers.of(type.plain(), zone, mode);
    }

    /** Returns the error, with ClickHouse's code, for text that a parser of {@code type} refused. */
    static PandoException failure(DataType type, byte[] text, int from, int to) {
        return PlainParsers.failure(type.nonNull(), text, from, to);
    }
}
