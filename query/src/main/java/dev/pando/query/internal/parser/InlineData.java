package dev.pando.query.internal.parser;

/** Finds where the rows after an INSERT start and end, without parsing them. */
final class InlineData {
    private final byte[] text;
    private final int to;

    InlineData(byte[] text, int to) {
        this.text = text;
        this.to = to;
    }

    /** Returns the offset past the spaces and the one line break that may follow a format's name. */
    int start(int statementEnd) {
        int position = skipSpaces(statementEnd);
        position = at(position) == '\r' ? position + 1 : position;
        return at(position) == '\n' ? position + 1 : position;
    }

    /** Returns the offset past a semicolon that directly follows the statement, or -1 if there is none. */
    int semicolonEnd(int statementEnd) {
        int position = skipSpaces(statementEnd);
        return at(position) == ';' ? position + 1 : -1;
    }

    /** Returns the offset of the first semicolon outside quotes and comments, or the end of the text. */
    int valuesEnd(int start) {
        int position = start;
        while (position < to && text[position] != ';') {
            byte next = text[position];
            if (next == '\'' || next == '"' || next == '`') {
                position = quoteEnd(position);
            } else if (next == '-' && at(position + 1) == '-') {
                while (position < to && text[position] != '\n') {
                    position++;
                }
            } else if (next == '/' && at(position + 1) == '*') {
                position = commentEnd(position);
            } else {
                position++;
            }
        }
        return position;
    }

    /** Returns the offset of the first empty line, or the end of the text. {@code start} follows the statement. */
    int emptyLine(int start) {
        for (int position = start; position < to; position++) {
            if (text[position - 1] == '\n'
                    && (text[position] == '\n' || (text[position] == '\r' && at(position + 1) == '\n'))) {
                return position;
            }
        }
        return to;
    }

    private int quoteEnd(int start) {
        int position = start + 1;
        while (position < to && text[position] != text[start]) {
            position += text[position] == '\\' ? 2 : 1;
        }
        return Math.min(position + 1, to);
    }

    private int commentEnd(int start) {
        int position = start + 2;
        while (position < to && !(text[position] == '*' && at(position + 1) == '/')) {
            position++;
        }
        return Math.min(position + 2, to);
    }

    private int skipSpaces(int start) {
        int position = start;
        while (at(position) == ' ' || at(position) == '\t') {
            position++;
        }
        return position;
    }

    private int at(int position) {
        return position < to ? text[position] : 0;
    }
}
