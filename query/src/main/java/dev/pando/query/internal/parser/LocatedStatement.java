package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ParsedStatement;
import java.util.stream.IntStream;

/**
 * A statement, and offsets into the array that it was read from.
 *
 * @param dataStart where the rows of an INSERT start; equal to {@code dataEnd} if the text has none
 * @param dataEnd where those rows end
 * @param end where the next statement of a script may start
 */
public record LocatedStatement(ParsedStatement parsed, int dataStart, int dataEnd, int end) {
    /** Returns whether an INSERT has its rows in the text that it was read from. */
    public boolean hasRows(byte[] text) {
        return IntStream.range(dataStart, dataEnd).anyMatch(at -> text[at] != ';' && (text[at] < 0 || text[at] > ' '));
    }
}
