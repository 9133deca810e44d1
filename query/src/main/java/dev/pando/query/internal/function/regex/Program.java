package dev.pando.query.internal.function.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A pattern as a graph of steps. It is built from the end, so that each step is made after the one it leads to. */
final class Program {
    private final List<Step> steps = new ArrayList<>();
    private final Map<CodePoints, boolean[]> firstBytes = new HashMap<>();
    private final Step start;
    private int branches;

    Program(Term term) {
        boolean[] anything = new boolean[Step.END_OF_TEXT + 1];
        Arrays.fill(anything, true);
        Step match = new Step(Step.MATCH, 0, anything);
        steps.add(match);
        start = compile(term, match);
        // The steps in a loop were made before it was known how the loop starts.
        steps.forEach(Program::gatherStarts);
    }

    Step start() {
        return start;
    }

    Step[] steps() {
        return steps.toArray(Step[]::new);
    }

    /** Returns the number of runs and forks. */
    int branches() {
        return branches;
    }

    /** Returns whether a match can start only where the text does. */
    boolean isAnchored() {
        Step first = start;
        while (first.kind == Step.SAVE) {
            first = first.next;
        }
        return first.kind == Step.ANCHOR && first.anchor == Anchor.TEXT_START;
    }

    private Step compile(Term term, Step next) {
        if (term instanceof Term.OneOf one) {
            Step step = add(Step.ONE, firstBytes(one.set()), next);
            step.set = one.set();
            return step;
        }
        if (term instanceof Term.At at) {
            boolean[] starts = next.starts;
            if (at.anchor() == Anchor.TEXT_END) {
                starts = new boolean[Step.END_OF_TEXT + 1];
                starts[Step.END_OF_TEXT] = true;
            }
            Step step = add(Step.ANCHOR, starts, next);
            step.anchor = at.anchor();
            return step;
        }
        if (term instanceof Term.Group group) {
            return save(2 * group.number(), compile(group.body(), save(2 * group.number() + 1, next)));
        }
        if (term instanceof Term.Sequence sequence) {
            Step first = next;
            for (int i = sequence.terms().size() - 1; i >= 0; i--) {
                first = compile(sequence.terms().get(i), first);
            }
            return first;
        }
        if (term instanceof Term.Choice choice) {
            Step first = compile(choice.terms().get(choice.terms().size() - 1), next);
            for (int i = choice.terms().size() - 2; i >= 0; i--) {
                Step option = compile(choice.terms().get(i), next);
                first = link(branch(Step.FORK, next), option, first, true);
            }
            return first;
        }
        return repeat((Term.Repeat) term, next);
    }

    private Step repeat(Term.Repeat repeat, Step next) {
        Step first = next;
        int copies = repeat.least();
        if (repeat.most() != Term.UNBOUNDED) {
            for (int i = repeat.least(); i < repeat.most(); i++) {
                Step body = compile(repeat.body(), first);
                first = link(branch(Step.FORK, next), body, next, repeat.isGreedy());
            }
        } else if (repeat.isGreedy() && repeat.body() instanceof Term.OneOf one) {
            first = branch(Step.RUN, next);
            first.set = one.set();
            first.members = firstBytes(one.set());
            first.stop = stop(first.members);
            gatherStarts(first);
        } else {
            Step loop = branch(Step.FORK, next);
            Step body = compile(repeat.body(), loop);
            link(loop, body, next, repeat.isGreedy());
            // The loop's body serves as the last required copy, or nested loops would double at each level.
            first = copies-- > 0 ? body : loop;
        }
        for (int i = 0; i < copies; i++) {
            first = compile(repeat.body(), first);
        }
        return first;
    }

    private Step save(int bound, Step next) {
        Step step = add(Step.SAVE, next.starts, next);
        step.slot = bound;
        return step;
    }

    private Step branch(int kind, Step next) {
        Step step = add(kind, new boolean[Step.END_OF_TEXT + 1], next);
        step.slot = branches++;
        return step;
    }

    private static Step link(Step fork, Step body, Step exit, boolean prefersBody) {
        fork.next = prefersBody ? body : exit;
        fork.other = prefersBody ? exit : body;
        gatherStarts(fork);
        return fork;
    }

    private Step add(int kind, boolean[] starts, Step next) {
        Step step = new Step(kind, steps.size(), starts);
        step.next = next;
        steps.add(step);
        return step;
    }

    private static void gatherStarts(Step step) {
        if (step.kind == Step.RUN || step.kind == Step.FORK) {
            boolean[] own = step.kind == Step.RUN ? step.members : step.other.starts;
            for (int value = 0; value <= Step.END_OF_TEXT; value++) {
                step.starts[value] = own[value] || step.next.starts[value];
                step.givesBack |= own[value] && step.next.starts[value];
            }
        }
    }

    private static int stop(boolean[] members) {
        int[] stops = IntStream.range(0, 0x80)
                .filter(value -> !members[value])
                .limit(2)
                .toArray();
        return stops.length == 0 ? Step.NO_STOP : stops.length == 1 ? stops[0] : Step.SEVERAL_STOPS;
    }

    private boolean[] firstBytes(CodePoints set) {
        return firstBytes.computeIfAbsent(set, unused -> {
            boolean[] bytes = new boolean[Step.END_OF_TEXT + 1];
            for (int value = 0; value < 0x80; value++) {
                bytes[value] = set.contains(value);
            }
            Arrays.fill(bytes, 0xC2, 0xF5, !set.isAscii());
            return bytes;
        });
    }
}
