package dev.pando.query.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes names and strings so that the parser reads back exactly them, whatever they hold. */
final class Quoting {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    // Words that mean something else where an expression starts.
    private static final Set<String> OPERAND_KEYWORDS = Set.of("""
            ALL CASE CUBE CURRENT_DATE CURRENT_TIMESTAMP DISTINCT FALSE FROM INF INFINITY INTERVAL NAN NOT NULL
            ON RECURSIVE ROLLUP SELECT TRUE WITH""".split("\\s"));
    // Words that mean something else where a statement expects the name of a table, a column or a setting.
    private static final Set<String> NAME_KEYWORDS = Set.of("""
            ADD APPLY ATTACH CLEAR COMMENT DATABASE DEFAULT DEFINER DELETE DETACH DROP EXPLAIN FORMAT FUNCTION
            IF MATERIALIZE MODIFY MOVE PROJECTION REFRESH REMOVE RENAME REPLACE RESET ROLE SETTINGS SQL
            STATISTICS TABLE TRANSACTION UPDATE VALUES""".split("\\s"));

    private Quoting() {}

    /** Quotes the name of a column or a function in an expression, if it needs it. */
    static String identifier(String name) {
        return needsQuotes(name, OPERAND_KEYWORDS) ? backQuoted(name) : name;
    }

    /** Quotes a name outside an expression, if it needs it. */
    static String name(String name) {
        return needsQuotes(name, NAME_KEYWORDS) ? backQuoted(name) : identifier(name);
    }

    static String name(QualifiedName table) {
        String database = table.database();
        if (database == null) {
            return name(table.name());
        }
        // Before a dot this keyword can only be a name, and ClickHouse prints it bare.
        return (database.equals("default") ? database : name(database)) + "." + name(table.name());
    }

    /** Quotes a name that stands where no keyword can, such as an engine's or a format's, if it needs it. */
    static String word(String name) {
        return needsQuotes(name, Set.of()) ? backQuoted(name) : name;
    }

    static boolean isStatementKeyword(String word) {
        return NAME_KEYWORDS.contains(word.toUpperCase(Locale.ROOT));
    }

    static String backQuoted(String name) {
        return quote(name.getBytes(UTF_8), '`');
    }

    static String string(String text) {
        return quote(text.getBytes(UTF_8), '\'');
    }

    static String string(StringLiteral literal) {
        return quote(literal.bytes(), '\'');
    }

    private static boolean needsQuotes(String name, Set<String> keywords) {
        return !PLAIN.matcher(name).matches() || keywords.contains(name.toUpperCase(Locale.ROOT));
    }

    private static String quote(byte[] bytes, char quote) {
        StringBuilder quoted = new StringBuilder().append(quote);
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer input = ByteBuffer.wrap(bytes);
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        while (input.hasRemaining()) {
            CoderResult result = decoder.decode(input, decoded.clear(), true);
            decoded.flip();
            while (decoded.hasRemaining()) {
                appendEscaped(quoted, decoded.get(), quote);
            }
            if (result.isError()) {
                quoted.append("\\x").append(HexFormat.of().withUpperCase().toHexDigits(input.get()));
            }
        }
        return quoted.append(quote).toString();
    }

    private static void appendEscaped(StringBuilder quoted, char character, char quote) {
        int control = "\0\b\f\n\r\t".indexOf(character);
        if (control >= 0) {
            quoted.append('\\').append("0bfnrt".charAt(control));
        } else if (character == quote || character == '\\') {
            quoted.append('\\').append(character);
        } else {
            quoted.append(character);
        }
    }
}
