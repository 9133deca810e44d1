package dev.pando.core.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** Quotes text for SQL and for paths. */
public final class Quoting {
    private Quoting() {}

    /** Returns a string literal. */
    public static String string(String text) {
        return quote(text, '\'');
    }

    /** Returns an identifier in backquotes, which is safe for keywords too. */
    public static String backquoted(String name) {
        return quote(name, '`');
    }

    /** Returns an identifier for messages and type names: bare if it is a single word. */
    public static String identifier(String name) {
        boolean isWord =
                !name.isEmpty() && !isDigit(name.charAt(0)) && name.chars().allMatch(Quoting::isWordCharacter);
        return isWord ? name : backquoted(name);
    }

    /** Returns one segment of a path, with every byte but letters, digits and the underscore written as %XX. */
    public static String pathSegment(String name) {
        StringBuilder escaped = new StringBuilder();
        for (byte next : name.getBytes(UTF_8)) {
            if (isWordCharacter(next)) {
                escaped.append((char) next);
            } else {
                escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits(next));
            }
        }
        return escaped.toString();
    }

    private static String quote(String text, char quote) {
        StringBuilder quoted = new StringBuilder().append(quote);
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            switch (next) {
                case '\n' -> quoted.append("\\n");
                case '\r' -> quoted.append("\\r");
                case '\t' -> quoted.append("\\t");
                case '\b' -> quoted.append("\\b");
                case '\f' -> quoted.append("\\f");
                case '\0' -> quoted.append("\\0");
                default ->
                    quoted.append(next == quote || next == '\\' ? "\\" : "").append(next);
            }
        }
        return quoted.append(quote).toString();
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isWordCharacter(int character) {
        return isDigit(character)
                || character == '_'
                || (character >= 'a' && character <= 'z')
                || (character >= 'A' && character <= 'Z');
    }
}
