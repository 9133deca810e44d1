package dev.pando.query.internal.function.regex;

import java.util.Arrays;

/**
 * Finds the leftmost match and its groups by trying the ways through a program in order. Once a search has done more
 * work than is usual, it marks each branch at each position that it tries, and never tries it there again. So the work is
 * in proportion to the steps times the bytes.
 */
final class Backtracker {
    /** The most steps times bytes. This bounds the marks and the stack. */
    private static final int MOST_WORK = 1 << 21;

    private static final int FRAME = 3;

    private final Step[] steps;
    private final Step start;
    private final int branches;
    private final boolean isAnchored;
    private final int[] bounds;

    /** A mark is set if it equals {@link #stamp}, so that few searches need to clear any. */
    private byte[] marks = new byte[0];

    private int usedMarks;
    private byte stamp;

    /** How many more forks, and bytes of runs, may be tried without marks. */
    private int allowance;

    /** What is left to try: a step's number, and two numbers whose meaning depends on its kind. */
    private int[] stack = new int[16 * FRAME];

    /** Matches are written to {@code bounds}: the start and the end of each group, or -1. */
    Backtracker(Program program, int[] bounds) {
        this.steps = program.steps();
        this.start = program.start();
        this.branches = program.branches();
        this.isAnchored = program.isAnchored();
        this.bounds = bounds;
    }

    boolean canSearch(int length) {
        return (length + 1L) * steps.length <= MOST_WORK;
    }

    /** Looks for a match that starts at {@code first} or later in the text {@code from..to}. */
    boolean find(byte[] text, int from, int to, int first) {
        allowance = 2 * (to - first + 1);
        Arrays.fill(bounds, -1);
        int last = isAnchored ? from : to;
        for (int position = first; position <= last; position++) {
            position = start.skipToStart(text, position, last);
            int end = matchAt(text, from, to, first, position);
            if (end >= 0) {
                bounds[0] = position;
                bounds[1] = end;
                return true;
            }
        }
        return false;
    }

    private void spend(int work, int positions) {
        allowance -= work;
        if (allowance <= 0) {
            clearMarks(positions * branches);
        }
    }

    private void clearMarks(int needed) {
        if (needed > marks.length) {
            marks = new byte[Math.min(MOST_WORK, 2 * needed)];
        }
        if (++stamp == 0) {
            Arrays.fill(marks, 0, usedMarks, (byte) 0);
            usedMarks = 0;
            stamp = 1;
        }
        usedMarks = Math.max(usedMarks, needed);
    }

    /** Returns the end of the preferred match that starts at a position, or -1. */
    private int matchAt(byte[] text, int from, int to, int first, int matchStart) {
        Step step = start;
        int position = matchStart;
        int depth = 0;
        while (true) {
            while (step.kind == Step.ONE && position < to && text[position] >= 0 && step.starts[text[position]]) {
                step = step.next;
                position++;
            }
            int upcoming = position < to ? text[position] & 0xFF : Step.END_OF_TEXT;
            if (step.starts[upcoming]) {
                int mark = step.slot * (to - first + 1) - first;
                Step next = step.next;
                switch (step.kind) {
                    case Step.ONE -> position = afterWide(step, text, position, to);
                    case Step.RUN -> {
                        int end;
                        if (allowance > 0) {
                            end = run(step, text, position, to);
                            spend(end - position + 1, to - first + 1);
                        } else {
                            end = markedRun(step, text, position, to, mark);
                        }
                        if (step.givesBack && end > position) {
                            depth = push(depth, step, position, end);
                        }
                        position = end;
                    }
                    case Step.FORK -> {
                        if (!next.starts[upcoming]) {
                            next = step.other;
                        }
                        if (allowance > 0) {
                            spend(1, to - first + 1);
                        } else if (marks[mark + position] == stamp) {
                            position = -1;
                        } else {
                            marks[mark + position] = stamp;
                        }
                        if (position >= 0 && next != step.other && step.other.starts[upcoming]) {
                            depth = push(depth, step, position, 0);
                        }
                    }
                    case Step.SAVE -> {
                        depth = push(depth, step, bounds[step.slot], 0);
                        bounds[step.slot] = position;
                    }
                    case Step.ANCHOR -> position = holds(step.anchor, text, from, to, position) ? position : -1;
                    default -> {
                        return position;
                    }
                }
                step = next;
            } else {
                position = -1;
            }
            while (position < 0) {
                if (depth == 0) {
                    return -1;
                }
                depth -= FRAME;
                step = steps[stack[depth]];
                if (step.kind == Step.SAVE) {
                    bounds[step.slot] = stack[depth + 1];
                } else if (step.kind == Step.FORK) {
                    position = stack[depth + 1];
                    step = step.other;
                } else {
                    position = shorten(step, text, stack[depth + 1], stack[depth + 2]);
                    stack[depth + 2] = position;
                    depth += position < 0 ? 0 : FRAME;
                    step = step.next;
                }
            }
        }
    }

    private static int run(Step step, byte[] text, int from, int to) {
        int end = from;
        for (int next = from; next >= 0; ) {
            end = step.skipAsciiMembers(text, next, to);
            next = end < to && text[end] < 0 ? afterWide(step, text, end, to) : -1;
        }
        return end;
    }

    /** Returns the end of the longest run that has not been tried, or -1. */
    private int markedRun(Step step, byte[] text, int from, int to, int mark) {
        boolean[] members = step.members;
        byte[] tried = marks;
        byte now = stamp;
        int end = -1;
        int position = from;
        while (position >= 0 && tried[mark + position] != now) {
            tried[mark + position] = now;
            end = position;
            if (position == to || !members[text[position] & 0xFF]) {
                break;
            }
            position = text[position] >= 0 ? position + 1 : afterWide(step, text, position, to);
        }
        return end;
    }

    /** Returns the last position before a run's end at which the next step may start, or -1. */
    private static int shorten(Step run, byte[] text, int from, int end) {
        boolean[] starts = run.next.starts;
        for (int position = end - 1; position >= from; position--) {
            if (starts[text[position] & 0xFF] && !Utf8.isContinuation(text[position])) {
                return position;
            }
        }
        return -1;
    }

    /** Returns the position after a code point of several bytes if the step takes it, or -1. */
    private static int afterWide(Step step, byte[] text, int position, int to) {
        int codePoint = Utf8.decode(text, position, to);
        return step.set.contains(codePoint) ? position + Utf8.length(codePoint) : -1;
    }

    private static boolean holds(Anchor anchor, byte[] text, int from, int to, int position) {
        if (anchor == Anchor.TEXT_START || anchor == Anchor.TEXT_END) {
            return position == (anchor == Anchor.TEXT_START ? from : to);
        }
        return anchor.holds(
                        position == from ? Anchor.Side.EDGE : Anchor.Side.of(text[position - 1]),
                        position == to ? Anchor.Side.EDGE : Anchor.Side.of(text[position]))
                && !isInsideCodePoint(text, from, to, position);
    }

    private static boolean isInsideCodePoint(byte[] text, int from, int to, int position) {
        int lead = position;
        while (lead < to && lead > Math.max(from, position - 3) && Utf8.isContinuation(text[lead])) {
            lead--;
        }
        return lead < position && text[lead] < 0 && lead + Utf8.length(Utf8.decode(text, lead, to)) > position;
    }

    private int push(int depth, Step step, int first, int second) {
        if (depth == stack.length) {
            stack = Arrays.copyOf(stack, 2 * depth);
        }
        stack[depth] = step.number;
        stack[depth + 1] = first;
        stack[depth + 2] = second;
        return depth + FRAME;
    }
}
