package dev.pando.query.internal.function.regex;

import org.jspecify.annotations.Nullable;

/** Searches one text after another for a pattern, on one thread. Positions are indexes of the text's array. */
public final class RegexMatcher {
    private final com.google.re2j.Pattern pattern;
    private final @Nullable Program program;
    private final @Nullable Backtracker backtracker;
    private final int[] bounds;
    private @Nullable Automaton automaton;

    /** The current text, if it has needed re2j. */
    private @Nullable DecodedText fallback;

    RegexMatcher(com.google.re2j.Pattern pattern, @Nullable Program program) {
        this.pattern = pattern;
        this.program = program;
        this.bounds = new int[2 * pattern.groupCount() + 2];
        this.backtracker = program == null ? null : new Backtracker(program, bounds);
    }

    /** Returns whether a text has a match, without finding where. */
    public boolean test(byte[] text, int from, int to) {
        if (automaton == null && program != null) {
            automaton = new Automaton(program);
        }
        int outcome = automaton == null ? Automaton.FULL : automaton.test(text, from, to);
        return outcome == Automaton.FULL ? find(text, from, to) : outcome == Automaton.MATCHES;
    }

    /** Moves to the first match in a text, and returns whether there is one. */
    public boolean find(byte[] text, int from, int to) {
        fallback = null;
        return search(text, from, to, from);
    }

    /** Moves to the next match in the same text. After an empty match, the search resumes a whole code point on. */
    public boolean findNext(byte[] text, int from, int to) {
        int first = bounds[1];
        if (first == bounds[0]) {
            if (first == to) {
                return false;
            }
            first += text[first] >= 0 ? 1 : Utf8.length(Utf8.decode(text, first, to));
        }
        return search(text, from, to, first);
    }

    /** Returns where a group of the current match starts, or -1 if it took no part. Group 0 is the whole match. */
    public int start(int group) {
        return bounds[2 * group];
    }

    public int end(int group) {
        return bounds[2 * group + 1];
    }

    public int length(int group) {
        return end(group) - start(group);
    }

    /** Lets go of the last text. */
    void release() {
        fallback = null;
    }

    private boolean search(byte[] text, int from, int to, int first) {
        if (backtracker != null && backtracker.canSearch(to - from)) {
            return backtracker.find(text, from, to, first);
        }
        if (fallback == null) {
            fallback = new DecodedText(pattern, text, from, to);
        }
        return fallback.find(first, bounds);
    }
}
