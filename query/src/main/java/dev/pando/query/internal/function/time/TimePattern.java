package dev.pando.query.internal.function.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.value.Civil;
import java.util.ArrayList;
import java.util.List;

/** A pattern for dates and times, in MySQL's or Joda's syntax, taken apart for writing or reading. */
record TimePattern(List<Piece> pieces) {
    /** What a piece stands for. */
    enum Part {
        LITERAL,
        YEAR,
        SHORT_YEAR,
        CENTURY,
        ISO_YEAR,
        SHORT_ISO_YEAR,
        QUARTER,
        MONTH,
        MONTH_NAME,
        ISO_WEEK,
        DAY,
        DAY_OF_YEAR,
        WEEKDAY,
        WEEKDAY_FROM_SUNDAY,
        WEEKDAY_NAME,
        HALF_OF_DAY,
        HOUR,
        HOUR_OF_CLOCK,
        MINUTE,
        SECOND,
        FRACTION,
        OFFSET,
        ZONE
    }

    /** @param width the least digits of a number, the most letters of a name, or a literal's byte */
    record Piece(Part part, int width) {}

    private static final int WHOLE_NAME = 9;

    static TimePattern mysql(Arguments arguments, byte[] pattern) {
        List<Piece> pieces = new ArrayList<>();
        for (int position = 0; position < pattern.length; ) {
            byte next = pattern[position++];
            if (next != '%') {
                pieces.add(new Piece(Part.LITERAL, next));
                continue;
            }
            if (position == pattern.length) {
                throw arguments.error(ErrorCode.BAD_ARGUMENTS, "got a pattern that ends in %");
            }
            char letter = (char) pattern[position++];
            int compound = "FDTRr".indexOf(letter);
            pieces.addAll(
                    compound < 0
                            ? List.of(mysql(arguments, letter))
                            : mysql(
                                            arguments,
                                            List.of("%Y-%m-%d", "%m/%d/%y", "%H:%i:%S", "%H:%i", "%h:%i %p")
                                                    .get(compound)
                                                    .getBytes(UTF_8))
                                    .pieces());
        }
        return new TimePattern(pieces);
    }

    private static Piece mysql(Arguments arguments, char letter) {
        return switch (letter) {
            case 'Y' -> new Piece(Part.YEAR, 4);
            case 'y' -> new Piece(Part.SHORT_YEAR, 2);
            case 'C' -> new Piece(Part.CENTURY, 2);
            case 'G' -> new Piece(Part.ISO_YEAR, 4);
            case 'g' -> new Piece(Part.SHORT_ISO_YEAR, 2);
            case 'Q' -> new Piece(Part.QUARTER, 1);
            case 'm', 'c' -> new Piece(Part.MONTH, 2);
            case 'M', 'b' -> new Piece(Part.MONTH_NAME, letter == 'b' ? 3 : WHOLE_NAME);
            case 'V' -> new Piece(Part.ISO_WEEK, 2);
            case 'd' -> new Piece(Part.DAY, 2);
            case 'e' -> new Piece(Part.DAY, 1);
            case 'j' -> new Piece(Part.DAY_OF_YEAR, 3);
            case 'u' -> new Piece(Part.WEEKDAY, 1);
            case 'w' -> new Piece(Part.WEEKDAY_FROM_SUNDAY, 1);
            case 'W', 'a' -> new Piece(Part.WEEKDAY_NAME, letter == 'a' ? 3 : WHOLE_NAME);
            case 'p' -> new Piece(Part.HALF_OF_DAY, 2);
            case 'H', 'k' -> new Piece(Part.HOUR, 2);
            case 'h', 'I', 'l' -> new Piece(Part.HOUR_OF_CLOCK, 2);
            case 'i' -> new Piece(Part.MINUTE, 2);
            case 's', 'S' -> new Piece(Part.SECOND, 2);
            case 'f' -> new Piece(Part.FRACTION, 6);
            case 'z' -> new Piece(Part.OFFSET, 4);
            case 'n', 't', '%' -> new Piece(Part.LITERAL, "\n\t%".charAt("nt%".indexOf(letter)));
            default -> throw arguments.error(ErrorCode.NOT_IMPLEMENTED, "does not support %" + letter);
        };
    }

    static TimePattern joda(Arguments arguments, byte[] pattern) {
        List<Piece> pieces = new ArrayList<>();
        boolean isQuoted = false;
        for (int position = 0; position < pattern.length; ) {
            int start = position;
            byte next = pattern[position++];
            if (next == '\'' && (position == pattern.length || pattern[position] != '\'')) {
                isQuoted = !isQuoted;
            } else if (isQuoted || next < 0 || !Character.isLetter(next)) {
                pieces.add(new Piece(Part.LITERAL, next));
                position += next == '\'' ? 1 : 0;
            } else {
                while (position < pattern.length && pattern[position] == next && position - start < WHOLE_NAME) {
                    position++;
                }
                pieces.add(joda(arguments, (char) next, position - start));
            }
        }
        if (isQuoted) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "got a pattern with a quote that is not closed");
        }
        return new TimePattern(pieces);
    }

    private static Piece joda(Arguments arguments, char letter, int count) {
        int nameWidth = count > 3 ? WHOLE_NAME : 3;
        return switch (letter) {
            case 'y', 'Y' -> new Piece(count == 2 ? Part.SHORT_YEAR : Part.YEAR, count);
            case 'x' -> new Piece(count == 2 ? Part.SHORT_ISO_YEAR : Part.ISO_YEAR, count);
            case 'C' -> new Piece(Part.CENTURY, count);
            case 'M' -> count < 3 ? new Piece(Part.MONTH, count) : new Piece(Part.MONTH_NAME, nameWidth);
            case 'w' -> new Piece(Part.ISO_WEEK, count);
            case 'd' -> new Piece(Part.DAY, count);
            case 'D' -> new Piece(Part.DAY_OF_YEAR, count);
            case 'e' -> new Piece(Part.WEEKDAY, count);
            case 'E' -> new Piece(Part.WEEKDAY_NAME, nameWidth);
            case 'a' -> new Piece(Part.HALF_OF_DAY, 2);
            case 'H' -> new Piece(Part.HOUR, count);
            case 'h' -> new Piece(Part.HOUR_OF_CLOCK, count);
            case 'm' -> new Piece(Part.MINUTE, count);
            case 's' -> new Piece(Part.SECOND, count);
            case 'S' -> new Piece(Part.FRACTION, count);
            case 'Z' -> new Piece(Part.OFFSET, 4);
            case 'z' -> new Piece(Part.ZONE, count);
            default -> throw arguments.error(ErrorCode.NOT_IMPLEMENTED, "does not support the letter " + letter);
        };
    }

    /** Returns the names that a part is spelled with, or none if it is a number. */
    static List<String> names(Part part) {
        return switch (part) {
            case MONTH_NAME -> Civil.MONTH_NAMES;
            case WEEKDAY_NAME -> Civil.WEEKDAY_NAMES;
            case HALF_OF_DAY -> List.of("AM", "PM");
            default -> List.of();
        };
    }
}
