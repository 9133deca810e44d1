package dev.pando.query.internal.format.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;

/** Finds CSV fields: bare, with blanks around them dropped, or in double quotes, which are doubled inside. */
final class CsvScanner extends FieldScanner {
    private static final byte QUOTE = '"';

    private final byte delimiter;

    CsvScanner(byte delimiter) {
        this.delimiter = delimiter;
    }

    @Override
    boolean next(boolean isLiteral) {
        int start = skipBlanks(position);
        if (start < end && text[start] == QUOTE) {
            return nextQuoted(start + 1);
        }
        int stop = find(start, delimiter, delimiter);
        int trimmed = stop;
        while (trimmed > start && isBlank(text[trimmed - 1])) {
            trimmed--;
        }
        setValue(text, start, trimmed);
        if (trimmed == start) {
            kind = Kind.ABSENT;
        } else if (isNullMarker(start, trimmed)) {
            kind = Kind.NULL;
        }
        return endField(stop);
    }

    @Override
    String delimiterHint() {
        return "Fields are taken to be separated by " + Quoting.string(Character.toString(delimiter))
                + " (format_csv_delimiter)";
    }

    private boolean nextQuoted(int start) {
        unescaped.truncate(0);
        int piece = start;
        int at = find(start, QUOTE, QUOTE);
        while (at < end && (text[at] == '\n' || (at + 1 < end && text[at + 1] == QUOTE))) {
            if (text[at] == '\n') {
                lines++;
                at++;
            } else {
                unescaped.write(text, piece, at + 1 - piece);
                at += 2;
                piece = at;
            }
            at = find(at, QUOTE, QUOTE);
        }
        if (at == end) {
            if (isLast) {
                throw new PandoException(ErrorCode.CANNOT_PARSE_QUOTED_STRING, "The quote is never closed");
            }
            return false;
        }
        if (piece == start) {
            setValue(text, start, at);
        } else {
            unescaped.write(text, piece, at - piece);
            setValue(unescaped.array(), 0, unescaped.size());
        }
        int stop = skipBlanks(at + 1);
        if (stop < end && text[stop] != delimiter && text[stop] != '\n') {
            throw new PandoException(ErrorCode.INCORRECT_DATA, "Text follows the closing quote. " + delimiterHint());
        }
        return endField(stop);
    }

    private int skipBlanks(int start) {
        int at = start;
        while (at < end && isBlank(text[at])) {
            at++;
        }
        return at;
    }

    private boolean isBlank(byte next) {
        return next <= ' ' && next != delimiter && (next == ' ' || next == '\t' || next == '\r');
    }
}
