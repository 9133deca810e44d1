package dev.pando.query.internal.function.regex;

/** Steps through a pattern that may not be valid, before re2j sees it. */
final class PatternTokens {
    private PatternTokens() {}

    /** Escapes the colon of a class that ends in {@code [:]}, which RE2 takes as two characters and re2j as a bad name. */
    static String withPlainColons(String text) {
        StringBuilder result = new StringBuilder(text.length());
        for (int start = 0; start < text.length(); ) {
            String token = text.substring(start, Math.min(end(text, start), text.length()));
            result.append(token);
            if (token.startsWith("[") && token.endsWith("[:]")) {
                result.insert(result.length() - 2, '\\');
            }
            start += token.length();
        }
        return result.toString();
    }

    /** An escape, a quotation and a class are one token each, so that no parenthesis inside them counts. */
    static int end(String text, int start) {
        if (text.startsWith("\\Q", start)) {
            int end = text.indexOf("\\E", start);
            return end < 0 ? text.length() : end + 2;
        }
        if (text.charAt(start) != '[') {
            return start + (text.charAt(start) == '\\' ? 2 : 1);
        }
        int position = start + (text.startsWith("[^", start) ? 2 : 1);
        for (int first = position; position < text.length() && (text.charAt(position) != ']' || position == first); ) {
            int named = text.startsWith("[:", position) ? text.indexOf(":]", position + 2) : -1;
            position = named >= 0 ? named + 2 : position + (text.charAt(position) == '\\' ? 2 : 1);
        }
        return position + 1;
    }
}
