package dev.pando.query.internal.function.regex;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses a pattern that re2j has accepted. It declines Unicode classes, quotations, octal escapes, case folding outside
 * ASCII, and loops over what can be empty, whose captures depend on the engine.
 */
final class TermParser {
    private static final java.util.regex.Pattern COUNTS =
            java.util.regex.Pattern.compile("\\{(0|[1-9][0-9]*)(,(0|[1-9][0-9]*)?)?}");

    /** Sets are joined range by range, which takes too long beyond these lengths. */
    private static final int LONGEST_CLASS = 256;

    private static final int LONGEST_PATTERN = 20_000;

    private final String pattern;
    private int position;
    private int groups;
    private Flags flags = new Flags(false, false, true, false);
    private boolean isDeclined;

    private record Flags(boolean anyCase, boolean multiline, boolean dotAll, boolean lazy) {
        Flags with(char letter, boolean value) {
            return new Flags(
                    letter == 'i' ? value : anyCase,
                    letter == 'm' ? value : multiline,
                    letter == 's' ? value : dotAll,
                    letter == 'U' ? value : lazy);
        }
    }

    private TermParser(String pattern) {
        this.pattern = pattern;
        this.isDeclined = pattern.length() > LONGEST_PATTERN;
    }

    /** Returns null for a pattern that is left to re2j. */
    static @Nullable Term parse(String pattern) {
        TermParser parser = new TermParser(pattern);
        Term term = parser.choice();
        return parser.isDeclined ? null : term;
    }

    private Term choice() {
        List<Term> terms = new ArrayList<>();
        do {
            terms.add(sequence());
        } while (hasMore() && accept("|"));
        return terms.size() == 1 ? terms.get(0) : new Term.Choice(terms);
    }

    private Term sequence() {
        List<Term> terms = new ArrayList<>();
        while (hasMore() && !isAt("|") && !isAt(")")) {
            terms.add(repeated(atom()));
        }
        return terms.size() == 1 ? terms.get(0) : new Term.Sequence(terms);
    }

    private Term repeated(Term body) {
        if (accept("*")) {
            return repeat(body, 0, Term.UNBOUNDED);
        }
        if (accept("+")) {
            return repeat(body, 1, Term.UNBOUNDED);
        }
        if (accept("?")) {
            return repeat(body, 0, 1);
        }
        java.util.regex.Matcher counts = COUNTS.matcher(pattern).region(position, pattern.length());
        if (!counts.lookingAt()) {
            return body;
        }
        position = counts.end();
        int least = Integer.parseInt(counts.group(1));
        return repeat(
                body,
                least,
                counts.group(2) == null
                        ? least
                        : counts.group(3) == null ? Term.UNBOUNDED : Integer.parseInt(counts.group(3)));
    }

    private Term repeat(Term body, int least, int most) {
        // After a bare change of flags, a repetition applies to the term before that.
        isDeclined |= body.canBeEmpty() && (most == Term.UNBOUNDED || body instanceof Term.Sequence);
        return new Term.Repeat(body, least, most, accept("?") == flags.lazy());
    }

    private Term atom() {
        if (accept("(")) {
            return group();
        }
        if (accept("[")) {
            return new Term.OneOf(bracketed());
        }
        if (accept(".")) {
            return new Term.OneOf((flags.dotAll() ? CodePoints.NONE : CodePoints.of('\n', '\n')).complement());
        }
        Anchor anchor = anchor();
        if (anchor != null) {
            return new Term.At(anchor);
        }
        CodePoints set = escapedClass();
        if (set == null) {
            int character = character();
            set = inCase(CodePoints.of(character, character));
        }
        return new Term.OneOf(set);
    }

    private @Nullable Anchor anchor() {
        if (accept("^")) {
            return flags.multiline() ? Anchor.LINE_START : Anchor.TEXT_START;
        }
        if (accept("$")) {
            return flags.multiline() ? Anchor.LINE_END : Anchor.TEXT_END;
        }
        if (accept("\\A")) {
            return Anchor.TEXT_START;
        }
        if (accept("\\z")) {
            return Anchor.TEXT_END;
        }
        return accept("\\b") ? Anchor.WORD_BOUNDARY : accept("\\B") ? Anchor.NO_WORD_BOUNDARY : null;
    }

    private Term group() {
        Flags outer = flags;
        boolean isNamed = accept("?P<") || accept("?<");
        if (isNamed) {
            through(">");
        }
        int number = isNamed || !accept("?") ? ++groups : 0;
        for (boolean value = true; number == 0 && !accept(":"); position++) {
            if (accept(")")) {
                return new Term.Sequence(List.of());
            }
            value &= !isAt("-");
            flags = flags.with(pattern.charAt(position), value);
        }
        Term body = choice();
        accept(")");
        flags = outer;
        return number == 0 ? body : new Term.Group(number, body);
    }

    private CodePoints bracketed() {
        boolean isNegated = accept("^");
        CodePoints set = CodePoints.NONE;
        int start = position;
        do {
            isDeclined |= position - start > LONGEST_CLASS;
            CodePoints part = accept("[:") ? namedClass() : escapedClass();
            if (part == null) {
                int first = character();
                part = inCase(CodePoints.of(first, !isAt("-]") && accept("-") ? character() : first));
            }
            set = set.union(part);
        } while (hasMore() && !accept("]"));
        return isNegated ? set.complement() : set;
    }

    private CodePoints namedClass() {
        boolean isNegated = accept("^");
        String pairs = switch (through(":]")) {
            case "alnum" -> "09AZaz";
            case "alpha" -> "AZaz";
            case "digit" -> "09";
            case "lower" -> "az";
            case "punct" -> "!/:@[`{~";
            case "space" -> "\t\r  ";
            case "upper" -> "AZ";
            case "xdigit" -> "09AFaf";
            default -> "";
        };
        isDeclined |= pairs.isEmpty();
        CodePoints set = inCase(CodePoints.ofPairs(pairs));
        return isNegated ? set.complement() : set;
    }

    private @Nullable CodePoints escapedClass() {
        int kind = isAt("\\") ? "dswDSW".indexOf(pattern.charAt(position + 1)) : -1;
        if (kind < 0) {
            return null;
        }
        position += 2;
        CodePoints set =
                inCase(kind % 3 == 2 ? CodePoints.WORD : CodePoints.ofPairs(kind % 3 == 0 ? "09" : "\t\n\f\r  "));
        return kind >= 3 ? set.complement() : set;
    }

    private int character() {
        if (accept("\\x{")) {
            return Integer.parseInt(through("}"), 16);
        }
        if (accept("\\x")) {
            position += 2;
            return Integer.parseInt(pattern, position - 2, position, 16);
        }
        boolean isEscaped = accept("\\");
        int character = pattern.codePointAt(position);
        position += Character.charCount(character);
        if (!isEscaped || !Character.isLetterOrDigit(character)) {
            return character;
        }
        int control = "afnrtv".indexOf(character);
        isDeclined |= control < 0;
        return control < 0 ? character : "\007\f\n\r\t\013".charAt(control);
    }

    private CodePoints inCase(CodePoints set) {
        isDeclined |= flags.anyCase() && !set.isAscii();
        return flags.anyCase() ? set.inAnyCase() : set;
    }

    /** Returns the text before a mark, and moves past the mark. */
    private String through(String mark) {
        int start = position;
        int end = pattern.indexOf(mark, start);
        if (end < 0) {
            return "";
        }
        position = end + mark.length();
        return pattern.substring(start, end);
    }

    private boolean hasMore() {
        return position < pattern.length() && !isDeclined;
    }

    private boolean isAt(String text) {
        return pattern.startsWith(text, position);
    }

    private boolean accept(String text) {
        boolean isThere = isAt(text);
        position += isThere ? text.length() : 0;
        return isThere;
    }
}
