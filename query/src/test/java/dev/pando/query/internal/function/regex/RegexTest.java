package dev.pando.query.internal.function.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our engines find what re2j finds. */
class RegexTest {
    /** Stands for a byte that is not UTF-8 in the text that re2j gets, where no class takes it. */
    private static final String HOLE = "\0";

    private static final String[] ATOMS = {
        "a",
        "a",
        "b",
        "b",
        "A",
        "k",
        "S",
        "1",
        "-",
        " ",
        "é",
        "€",
        "😀",
        "\\.",
        "\\n",
        "\\x61",
        "\\x{e9}",
        "{",
        "]",
        "[ab]",
        "[a-c1]",
        "[]a-]",
        "[à-ÿ€]",
        "[\\d\\-]",
        "[[:upper:]]",
        "\\w",
        "\\d",
        "\\s",
        "[^a]",
        "[^é\\s]",
        "[^k]",
        "\\W",
        "\\S",
        "[[:^alpha:]]",
        ".",
        "."
    };
    private static final String[] ANCHORS = {"^", "$", "\\A", "\\z", "\\b", "\\B"};
    private static final String[] REPEATS = {"*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,3}?", "{2,}"};
    private static final String[] OPENINGS = {
        "(", "(", "(", "(?:", "(?:", "(?i:", "(?m:", "(?U:", "(?-s:", "(?i-m:", "((?i)"
    };
    private static final String[] LETTERS = {
        "a", "a", "a", "b", "b", "A", "B", "K", "s", "\u212A", "ſ", "1", "-", " ", "\n", ".", "]", "é", "€", "😀"
    };

    private final SplittableRandom random = new SplittableRandom(11);

    @Test
    void matchesAndGroupsAgreeWithRe2j() {
        int compiled = 0;
        for (int round = 0; round < 6000; round++) {
            String pattern = pattern(2, ATOMS);
            compiled += TermParser.parse(pattern) == null ? 0 : 1;
            Regex regex = new Regex(pattern);
            com.google.re2j.Pattern reference =
                    com.google.re2j.Pattern.compile(pattern, com.google.re2j.Pattern.DOTALL);
            for (int i = 0; i < 15; i++) {
                String text = text(LETTERS);
                check(pattern, regex, text.getBytes(UTF_8), matches(reference, text));
            }
        }
        assertThat(compiled).isGreaterThan(4000);
    }

    @Test
    void bytesThatAreNotUtf8MatchNothing() {
        byte[] invalid = {(byte) 0xFF, (byte) 0xC3, (byte) 0xE2, (byte) 0xF0, (byte) 0xC0};
        for (int round = 0; round < 2000; round++) {
            String pattern = pattern(2, "a", "b", "é", "\\w", "[^a]", "[^é]");
            if (TermParser.parse(pattern) == null) {
                continue;
            }
            Regex regex = new Regex(pattern);
            com.google.re2j.Pattern reference = com.google.re2j.Pattern.compile(pattern.replace("[^", "[^\\x00"));
            for (int i = 0; i < 10; i++) {
                String text = text("a", "b", "é", "€", " ", HOLE);
                byte[] bytes = text.getBytes(UTF_8);
                boolean hasStrayTails = random.nextBoolean();
                for (int at = 0; at < bytes.length; at++) {
                    if (bytes[at] == 0) {
                        bytes[at] = hasStrayTails ? (byte) 0xA9 : invalid[random.nextInt(invalid.length)];
                    }
                }
                check(pattern, regex, bytes, matches(reference, text));
            }
        }
    }

    @Test
    void aTextThatNeedsTooManyStatesIsStillMatched() {
        String pattern = "a[ab]{14}c";
        String text =
                random.ints(30_000, 0, 2).mapToObj(bit -> bit == 0 ? "a" : "b").collect(Collectors.joining());
        byte[] bytes = (text + "a" + "b".repeat(14) + "c").getBytes(UTF_8);
        assertThat(new Automaton(new Program(TermParser.parse(pattern))).test(bytes, 0, bytes.length))
                .isEqualTo(Automaton.FULL);
        check(pattern, new Regex(pattern), bytes, List.of(List.of(30_000, 30_016)));
        check(pattern, new Regex(pattern), text.getBytes(UTF_8), List.of());
    }

    @ParameterizedTest
    @ValueSource(ints = {50_000, 600_000})
    void patternsThatMakeBacktrackingExplodeEndOnLongTexts(int length) {
        for (String pattern : List.of("(a|aa)+c", "(a+)+c", ".*.*.*c")) {
            check(pattern, new Regex(pattern), "a".repeat(length).getBytes(UTF_8), List.of());
        }
        check(
                "(a|b)*c",
                new Regex("(a|b)*c"),
                ("a".repeat(length) + "c").getBytes(UTF_8),
                List.of(List.of(0, length + 1, length - 1, length)));
    }

    @Test
    void rareSyntaxAgreesWithRe2j() {
        for (String pattern : List.of(
                "\\pL+",
                "a{0}b",
                "[\\p{Greek}1]",
                "(?i)É",
                "\\Qa.\\E+",
                "\\141",
                "(a*)*",
                "a(?i)*b",
                "(?P<x>a)(b)",
                "a{,2}",
                "a{01}",
                "[[:word:]]",
                "[[:a]",
                "(?i)a|b")) {
            for (int i = 0; i < 100; i++) {
                String text = text("a", "b", "B", ".", "é", "λ", "1", "{,2}", "{01}", ":");
                check(
                        pattern,
                        new Regex(pattern),
                        text.getBytes(UTF_8),
                        matches(com.google.re2j.Pattern.compile(pattern), text));
            }
        }
    }

    @Test
    void classMayEndInBracketAndColon() {
        byte[] text = "a[:\\]b".getBytes(UTF_8);

        check("[[:]", new Regex("[[:]"), text, List.of(List.of(1, 2), List.of(2, 3)));
        check("[^a[:]+", new Regex("[^a[:]+"), text, List.of(List.of(3, 6)));
        check("\\Q[:\\E", new Regex("\\Q[:\\E"), text, List.of(List.of(1, 3)));
    }

    /** The text lies between other bytes, which must not be looked at. */
    private static void check(String pattern, Regex regex, byte[] text, List<List<Integer>> expected) {
        byte[] padded = new byte[text.length + 2];
        padded[0] = 'a';
        padded[text.length + 1] = (byte) 0xA9;
        System.arraycopy(text, 0, padded, 1, text.length);
        int to = text.length + 1;
        List<List<Integer>> found = new ArrayList<>();
        boolean isMatch = regex.withMatcher(matcher -> {
            for (boolean more = matcher.find(padded, 1, to); more; more = matcher.findNext(padded, 1, to)) {
                found.add(IntStream.rangeClosed(0, regex.groupCount())
                        .flatMap(group -> IntStream.of(matcher.start(group), matcher.end(group)))
                        .mapToObj(bound -> Math.max(-1, bound - 1))
                        .toList());
            }
            return matcher.test(padded, 1, to);
        });
        Supplier<String> description = () -> pattern + " in " + new String(text, UTF_8);
        assertThat(found).as(description).isEqualTo(expected);
        assertThat(isMatch).as(description).isEqualTo(!expected.isEmpty());
        if (isMatch) {
            assertThat(new String(text, ISO_8859_1)).as(description).contains(new String(regex.required(), ISO_8859_1));
        }
    }

    /** Returns the bounds of all groups in all matches, in bytes. */
    private static List<List<Integer>> matches(com.google.re2j.Pattern pattern, String text) {
        List<List<Integer>> found = new ArrayList<>();
        com.google.re2j.Matcher matcher = pattern.matcher(text);
        for (int next = 0; next <= text.length() && matcher.find(next); ) {
            found.add(IntStream.rangeClosed(0, pattern.groupCount())
                    .flatMap(group -> IntStream.of(matcher.start(group), matcher.end(group)))
                    .mapToObj(bound -> bound < 0 ? -1 : text.substring(0, bound).getBytes(UTF_8).length)
                    .toList());
            next = matcher.end();
            if (next == matcher.start()) {
                next = next == text.length() ? next + 1 : text.offsetByCodePoints(next, 1);
            }
        }
        return found;
    }

    private String pattern(int depth, String... atoms) {
        StringBuilder pattern = new StringBuilder();
        for (int count = random.nextInt(5); count > 0; count--) {
            int kind = random.nextInt(12);
            if (kind < 2) {
                pattern.append(kind == 0 ? pick(ANCHORS) : "|");
            } else {
                String atom = kind < 5 && depth > 0 ? pick(OPENINGS) + pattern(depth - 1, atoms) + ")" : pick(atoms);
                pattern.append(atom).append(random.nextInt(5) < 2 && !atom.equals("{") ? pick(REPEATS) : "");
            }
        }
        return pattern.toString();
    }

    private String text(String... letters) {
        return Stream.generate(() -> pick(letters))
                .limit(random.nextInt(random.nextInt(8) == 0 ? 40 : 10))
                .collect(Collectors.joining());
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Test
    void theLongestLiteralIsRequired() {
        assertThat(new Regex("/(?:shop|help)/[0-9]+[.]html").required())
                .asString(UTF_8)
                .isEqualTo(".html");
    }
}
