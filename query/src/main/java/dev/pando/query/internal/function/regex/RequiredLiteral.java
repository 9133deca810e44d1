package dev.pando.query.internal.function.regex;

/** Finds text that every match of a valid regular expression contains. It errs towards finding less. */
final class RequiredLiteral {
    private RequiredLiteral() {}

    /** Returns the longest run of plain ASCII outside all groups, or nothing if the pattern has syntax it cannot follow. */
    static String of(String pattern) {
        String longest = "";
        StringBuilder run = new StringBuilder();
        int depth = 0;
        int position = 0;
        while (position < pattern.length()) {
            char next = pattern.charAt(position++);
            int literal = -1;
            if (next == '\\') {
                char escaped = pattern.charAt(position++);
                if (Character.isLetterOrDigit(escaped) && "dDwWsSbBAz".indexOf(escaped) < 0) {
                    return "";
                }
                literal = Character.isLetter(escaped) ? -1 : escaped;
            } else if (next == '[' || next == '{') {
                int end = pattern.indexOf(next == '[' ? ']' : '}', position);
                String inside = end < 0 ? "" : pattern.substring(position, end);
                if (inside.isEmpty()
                        || inside.equals("^")
                        || inside.chars().anyMatch(c -> (next == '[' ? "[\\" : "[\\(|)").indexOf(c) >= 0)) {
                    return "";
                }
                literal = next == '[' && inside.length() == 1 ? inside.charAt(0) : -1;
                position = end + 1;
            } else if ((next == '|' && depth == 0)
                    || (next == '(' && pattern.startsWith("?", position) && !pattern.startsWith("?:", position))) {
                return "";
            } else if (next == '(' || next == ')') {
                depth += next == '(' ? 1 : -1;
            } else if (".^$*+?|".indexOf(next) < 0) {
                literal = next;
            }
            boolean isOptional = position < pattern.length() && "*?{".indexOf(pattern.charAt(position)) >= 0;
            if (literal < 0 || literal > 127 || depth > 0 || isOptional) {
                run.setLength(0);
            } else if (run.append((char) literal).length() > longest.length()) {
                longest = run.toString();
            }
        }
        return longest;
    }
}
