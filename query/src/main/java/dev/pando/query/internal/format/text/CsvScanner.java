package dev.pando.query.internal.format.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.format.FormatSettings;

/** Finds CSV fields: bare, with blanks around them dropped, or in quotes, which are doubled inside. */
final class CsvScanner extends FieldScanner {
    private final Dialect dialect;
    private final boolean hasDoubleQuotes;
    private final boolean hasSingleQuotes;
    private final boolean trims;

    CsvScanner(Dialect dialect, byte[] text, int end, boolean isLast) {
        super(dialect, text, end, isLast);
        this.dialect = dialect;
        this.hasDoubleQuotes = dialect.context().get(FormatSettings.CSV_DOUBLE_QUOTES);
        this.hasSingleQuotes = dialect.context().get(FormatSettings.CSV_SINGLE_QUOTES) && delimiter != '\'';
        this.trims = dialect.context().get(FormatSettings.CSV_TRIM);
    }

    @Override
    boolean next(boolean isLiteral) {
        int start = trims ? skipBlanks(position) : position;
        if (start < end && (text[start] == '"' ? hasDoubleQuotes : hasSingleQuotes && text[start] == '\'')) {
            return nextQuoted(start + 1, text[start]);
        }
        int stop = find(start, delimiter, delimiter);
        int trimmed = stop;
        while (trimmed > start && isBlank(text[trimmed - 1]) && (trims || text[trimmed - 1] == '\r')) {
            trimmed--;
        }
        setBareValue(start, trimmed);
        return endField(stop);
    }

    private boolean nextQuoted(int start, byte quote) {
        unescaped.truncate(0);
        int piece = start;
        int at = find(start, quote, quote);
        while (at < end && (text[at] == '\n' || (at + 1 < end && text[at + 1] == quote))) {
            if (text[at] == '\n') {
                hasSpannedLines = true;
                at++;
            } else {
                unescaped.write(text, piece, at + 1 - piece);
                at += 2;
                piece = at;
            }
            at = find(at, quote, quote);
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
        isQuoted = true;
        int stop = skipBlanks(at + 1);
        if (stop < end && text[stop] != delimiter && text[stop] != '\n') {
            throw new PandoException(
                    ErrorCode.INCORRECT_DATA,
                    "Text follows the closing quote; a quote inside a field is written twice. " + dialect.hint());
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
