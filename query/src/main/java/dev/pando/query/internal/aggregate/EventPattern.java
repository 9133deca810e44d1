package dev.pando.query.internal.aggregate;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A pattern of sequenceMatch, such as {@code (?1).*(?t<=60)(?2)}. Events that meet no condition do not count. */
record EventPattern(List<Step> steps) {
    private static final Pattern STEP =
            Pattern.compile("\\(\\?([0-9]{1,2})\\)|\\(\\?t *(<=|<|>=|>|==) *([0-9]{1,18})\\)|\\.\\*|\\.");
    private static final int MOST_STEPS = 200;
    private static final int MOST_TRIES = 1_000_000;

    /**
     * Takes one event that meets any of {@code conditions}, or if there are none, skips any number of events up to one
     * whose time since the last that was taken lies in a range.
     */
    record Step(long conditions, long leastTime, long mostTime) {
        static final Step SKIP = new Step(0, 0, Long.MAX_VALUE);
    }

    static EventPattern parse(Signature call) {
        String text = call.text(0);
        List<Step> steps = new ArrayList<>(List.of(Step.SKIP));
        Matcher step = STEP.matcher(text);
        for (int position = 0; position < text.length(); position = step.end()) {
            if (!step.region(position, text.length()).lookingAt() || steps.size() > MOST_STEPS) {
                throw new PandoException(
                        ErrorCode.SYNTAX_ERROR,
                        "%s takes up to %d of (?N), (?t<N), . and .*, but cannot read its pattern at %d"
                                .formatted(call.name(), MOST_STEPS, position + 1));
            }
            if (step.group(1) != null) {
                int number = Integer.parseInt(step.group(1));
                if (number < 1 || number >= call.arguments().size()) {
                    throw call.badParameters(
                            "a pattern over its " + (call.arguments().size() - 1) + " conditions");
                }
                steps.add(new Step(1L << (number - 1), 0, 0));
            } else if (step.group(2) != null) {
                steps.add(timed(step.group(2), Long.parseLong(step.group(3))));
            } else {
                steps.add(step.group().equals(".") ? new Step(-1, 0, 0) : Step.SKIP);
            }
        }
        return new EventPattern(steps);
    }

    private static Step timed(String operator, long seconds) {
        return switch (operator) {
            case "<" -> new Step(0, 0, seconds - 1);
            case "<=" -> new Step(0, 0, seconds);
            case ">" -> new Step(0, seconds + 1, Long.MAX_VALUE);
            case ">=" -> new Step(0, seconds, Long.MAX_VALUE);
            default -> new Step(0, seconds, seconds);
        };
    }

    /** Counts up to {@code most} matches that do not overlap. */
    long count(Sequences.Events all, long most) {
        int[] rows = IntStream.range(0, all.conditions().length)
                .filter(row -> all.conditions()[row] != 0)
                .toArray();
        Search search = new Search(
                steps,
                Arrays.stream(rows).mapToLong(row -> all.times()[row]).toArray(),
                Arrays.stream(rows).mapToLong(row -> all.conditions()[row]).toArray());
        long count = 0;
        for (int position = 0; count < most && (position < rows.length || most == 1); count++) {
            int end = search.endOfMatch(0, position);
            if (end < 0) {
                break;
            }
            position = Math.max(end, position + 1);
        }
        return count;
    }

    /** Backtracks, and remembers for each unlimited skip from where on it leads to nothing. */
    private static final class Search {
        private final List<Step> steps;
        private final long[] times;
        private final long[] conditions;
        private final int[] failsFrom;
        private long triesLeft;

        Search(List<Step> steps, long[] times, long[] conditions) {
            this.steps = steps;
            this.times = times;
            this.conditions = conditions;
            this.failsFrom = new int[steps.size()];
            this.triesLeft = MOST_TRIES + 4L * times.length * steps.size();
            Arrays.fill(failsFrom, times.length + 1);
        }

        int endOfMatch(int index, int position) {
            if (index == steps.size()) {
                return position;
            }
            if (triesLeft-- == 0) {
                throw new PandoException(
                        ErrorCode.TOO_SLOW, "Matching a pattern of events took over " + MOST_TRIES + " tries");
            }
            Step step = steps.get(index);
            if (step.conditions() != 0) {
                return position < times.length && (conditions[position] & step.conditions()) != 0
                        ? endOfMatch(index + 1, position + 1)
                        : -1;
            }
            boolean isUnlimited = step.equals(Step.SKIP);
            for (int next = position; next < (isUnlimited ? failsFrom[index] : times.length); next++) {
                long passed = isUnlimited ? 0 : times[next] - times[Math.max(0, position - 1)];
                if (passed > step.mostTime()) {
                    break;
                }
                int end = passed >= step.leastTime() ? endOfMatch(index + 1, next) : -1;
                if (end >= 0) {
                    return end;
                }
            }
            failsFrom[index] = Math.min(failsFrom[index], position);
            return -1;
        }
    }
}
