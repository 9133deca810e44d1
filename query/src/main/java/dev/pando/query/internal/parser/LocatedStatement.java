package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ParsedStatement;

/**
 * A statement, and offsets into the array that it was read from.
 *
 * @param dataStart where the rows of an INSERT start; equal to {@code dataEnd} if the text has none
 * @param dataEnd where those rows end
 * @param end where the next statement of a script may start
 */
public record LocatedStatement(ParsedStatement parsed, int dataStart, int dataEnd, int end) {}
