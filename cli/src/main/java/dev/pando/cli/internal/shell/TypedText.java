package dev.pando.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.PandoException;
import dev.pando.query.internal.parser.LocatedStatement;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.Statement;
import java.util.Optional;

/** What a person has typed at the prompt, in one line or several. */
record TypedText(String text) {
    private static final String VERTICAL = "\\G";

    boolean asksToLeave() {
        return text.strip().matches("(?i)(exit|quit|\\\\q)\\s*;?");
    }

    boolean asksForHelp() {
        return text.strip().matches("(?i)(help|\\\\?\\?)\\s*;?");
    }

    boolean asksForVertical() {
        return text.stripTrailing().endsWith(VERTICAL);
    }

    String statements() {
        return asksForVertical() ? text.substring(0, text.lastIndexOf(VERTICAL)) : text;
    }

    /** Returns whether Enter runs the text: it ends in a semicolon or {@code \G}, or else in rows and an empty line. */
    boolean isComplete(SqlParser parser) {
        if (asksToLeave() || asksForHelp()) {
            return true;
        }
        byte[] bytes = text.getBytes(UTF_8);
        int from = 0;
        int lastStart = 0;
        try {
            for (Optional<LocatedStatement> next = parser.nextStatement(bytes, 0, bytes.length);
                    next.isPresent();
                    next = parser.nextStatement(bytes, from, bytes.length)) {
                LocatedStatement statement = next.get();
                lastStart = from;
                from = statement.end();
                if (statement.parsed().statement() instanceof Statement.InsertData insert
                        && !insert.format().equalsIgnoreCase(Statement.InsertData.VALUES)
                        && statement.hasRows(bytes)) {
                    if (statement.dataEnd() == bytes.length) {
                        return text.endsWith("\n");
                    }
                    lastStart = from;
                }
            }
        } catch (PandoException reportedWhenItRuns) {
            lastStart = from;
        }
        return isEnded(new String(bytes, lastStart, bytes.length - lastStart, UTF_8));
    }

    /** Returns whether SQL is blank or ends in a terminator, with no quote or comment left open. */
    private static boolean isEnded(String sql) {
        boolean isEnded = true;
        for (int at = 0; at < sql.length(); ) {
            char next = sql.charAt(at);
            int end = at + 1;
            if (sql.startsWith("--", at) || sql.startsWith("# ", at)) {
                end = (sql + "\n").indexOf('\n', at);
            } else if (sql.startsWith("/*", at)) {
                end = after(sql, "*/", at + 2);
            } else if (sql.startsWith(VERTICAL, at)) {
                end = at + VERTICAL.length();
                isEnded = true;
            } else if (!Character.isWhitespace(next)) {
                end = sql.startsWith("$$", at)
                        ? after(sql, "$$", at + 2)
                        : "'\"`".indexOf(next) >= 0 ? afterQuote(sql, at) : end;
                isEnded = next == ';';
            }
            if (end < 0) {
                return false;
            }
            at = end;
        }
        return isEnded;
    }

    private static int after(String sql, String closing, int from) {
        int found = sql.indexOf(closing, from);
        return found < 0 ? -1 : found + closing.length();
    }

    private static int afterQuote(String sql, int opening) {
        int at = opening + 1;
        while (at < sql.length() && sql.charAt(at) != sql.charAt(opening)) {
            at += sql.charAt(at) == '\\' ? 2 : 1;
        }
        return at < sql.length() ? at + 1 : -1;
    }
}
