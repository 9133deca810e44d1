package dev.pando.query.internal.function.regex;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Tells whether a text has a match, with one table look-up for each character. A state is the set of steps that the text
 * so far can have reached. States are made when a text first needs them, until the table is full.
 */
final class Automaton {
    static final int MATCHES = -1;
    static final int FAILS = -2;
    /** The text needs a state for which there is no room. */
    static final int FULL = -3;

    private static final int UNKNOWN = -4;
    private static final int MOST_CELLS = 1 << 18;
    private static final int MOST_STATES = 4096;

    private final Step[] steps;
    private final Step start;
    private final boolean isAnchored;

    /** Whether an anchor looks back. If none does, the first state is that of any place where no match is under way. */
    private final boolean looksBack;

    /** The first code point of each symbol: a range that no step tells apart. Invalid bytes are the first symbol. */
    private final int[] symbols;

    private final int[] asciiSymbols = new int[0x80];

    /** The cells of a state: one for each symbol, and one for the end of the text. */
    private final int width;

    private final List<State> states = new ArrayList<>();
    private final Map<State, Integer> firstCells = new HashMap<>();

    /** Holds the first cell of the next state, or an outcome. */
    private int[] table = new int[0];

    private record State(BitSet reached, Anchor.Side before) {}

    Automaton(Program program) {
        steps = program.steps();
        start = program.start();
        isAnchored = program.isAnchored();
        looksBack = Stream.of(steps)
                .anyMatch(step ->
                        step.kind == Step.ANCHOR && step.anchor != Anchor.TEXT_END && step.anchor != Anchor.LINE_END);
        symbols = Stream.concat(
                        Stream.of(
                                CodePoints.WORD, CodePoints.of('\n', '\n'), CodePoints.of(Utf8.INVALID, Utf8.INVALID)),
                        Stream.of(steps).map(step -> step.set))
                .distinct()
                .flatMapToInt(CodePoints::edges)
                .sorted()
                .distinct()
                .toArray();
        width = symbols.length + 1;
        Arrays.setAll(asciiSymbols, this::symbolOf);
        add(new State(new BitSet(), Anchor.Side.EDGE));
    }

    /** Returns {@link #MATCHES}, {@link #FAILS} or {@link #FULL}. */
    int test(byte[] text, int from, int to) {
        int state = 0;
        int position = from;
        while (state >= 0) {
            int[] cells = table;
            if (state == 0 && !looksBack) {
                position = start.skipToStart(text, position, to);
            }
            for (; position < to && text[position] >= 0; position++) {
                int next = cells[state + asciiSymbols[text[position]]];
                if (next <= 0) {
                    break;
                }
                state = next;
            }
            int symbol = symbols.length;
            if (position < to) {
                int codePoint = text[position] >= 0 ? text[position] : Utf8.decode(text, position, to);
                symbol = text[position] >= 0 ? asciiSymbols[codePoint] : symbolOf(codePoint);
                position += Utf8.length(codePoint);
            }
            int cell = state + symbol;
            state = cells[cell];
            if (state == UNKNOWN) {
                state = follow(states.get(cell / width), symbol);
                table[cell] = state;
            }
        }
        return state;
    }

    private int symbolOf(int codePoint) {
        int found = Arrays.binarySearch(symbols, codePoint);
        return found >= 0 ? found : ~found - 1;
    }

    private int follow(State state, int symbol) {
        boolean isEnd = symbol == symbols.length;
        int codePoint = isEnd ? Utf8.INVALID : symbols[symbol];
        Anchor.Side after = isEnd ? Anchor.Side.EDGE : Anchor.Side.of(codePoint);
        BitSet reached = new BitSet();
        BitSet seen = new BitSet();
        Deque<Step> pending = new ArrayDeque<>(List.of(start));
        state.reached().stream().forEach(number -> pending.push(steps[number]));
        while (!pending.isEmpty()) {
            Step step = pending.pop();
            if (step.kind == Step.MATCH) {
                return MATCHES;
            }
            if (seen.get(step.number)) {
                continue;
            }
            seen.set(step.number);
            if (step.set.contains(codePoint)) {
                reached.set(step.kind == Step.RUN ? step.number : step.next.number);
            }
            if (step.kind == Step.FORK) {
                pending.push(step.other);
            }
            if (step.kind != Step.ONE && (step.kind != Step.ANCHOR || step.anchor.holds(state.before(), after))) {
                pending.push(step.next);
            }
        }
        if (isEnd || (isAnchored && reached.isEmpty())) {
            return FAILS;
        }
        State next = new State(reached, looksBack ? after : Anchor.Side.EDGE);
        Integer known = firstCells.get(next);
        if (known != null) {
            return known;
        }
        return states.size() == MOST_STATES || states.size() * width > MOST_CELLS ? FULL : add(next);
    }

    private int add(State state) {
        int first = states.size() * width;
        if (first == table.length) {
            table = Arrays.copyOf(table, 2 * first + width);
            Arrays.fill(table, first, table.length, UNKNOWN);
        }
        states.add(state);
        firstCells.put(state, first);
        return first;
    }
}
